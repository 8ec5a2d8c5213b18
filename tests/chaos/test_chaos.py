"""The short form of `make chaos`."""

from tests.chaos.storm import Plan, run


async def test_nothing_is_lost_or_doubled_in_a_storm(tmp_path):
    plan = Plan(players=7, bot_kills=3, redis_kills=1, out_of_memory=1, full_disks=1)
    faults, counts = await run(plan, tmp_path)
    assert faults == []
    assert min(counts[what] for what in ("played", "refused", "errors", "duplicates", "reorders")) > 0


async def test_without_deduplication_the_audit_fails(tmp_path):
    plan = Plan(
        players=20,
        bot_kills=1,
        redis_kills=0,
        out_of_memory=0,
        full_disks=0,
        deduplicate=False,
    )
    faults, _ = await run(plan, tmp_path)
    assert any("not its accepted messages, once each" in fault for fault in faults)
