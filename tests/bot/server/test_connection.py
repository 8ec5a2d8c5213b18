import asyncio


async def test_scripts_and_pipelines_work_on_any_server(any_redis):
    echo = any_redis.register_script("redis.call('SET', KEYS[1], ARGV[1]) return ARGV[1]")
    assert await echo(["fcr:{1}:a"], [b"\xff\0"]) == b"\xff\0"
    pipeline = any_redis.pipeline(transaction=False)
    for tag in range(8):
        pipeline.evalsha(echo.sha, 1, f"fcr:{{{tag}}}:b", tag)
    pipeline.get("fcr:{1}:a")
    assert await pipeline.execute() == [*(b"%d" % tag for tag in range(8)), b"\xff\0"]


async def test_a_burst_of_commands_waits_for_connections(any_redis):
    counts = await asyncio.gather(*(any_redis.incr("fcr:count") for _ in range(400)))
    assert sorted(counts) == list(range(1, 401))
