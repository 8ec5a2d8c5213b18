"""What players and managers choose, and the timers that follow: the daily post and reminders."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from freecell_bot.server import attempts, daily, seating
from freecell_bot.server.calendar import ONE_DAY, day_of, moment_of
from freecell_bot.server.communities import Community, post_lane, redraw_post
from freecell_bot.server.context import Server
from freecell_bot.server.jobs import SERVER, Duty, Job
from freecell_bot.server.players import Profile, Visit
from freecell_bot.server.refusal import Refused, Why
from freecell_bot.server.store import Command
from freecell_bot.server.table import Look, Table

REMINDER_HOUR = 18


async def set_look(server: Server, visit: Visit, look: Look, language: str) -> None:
    """Store a player's choices. Their open games take them on, in ``language`` if they chose none."""
    player = await server.players.register(visit.network, visit.user, visit.name)

    def choose(profile: Profile) -> None:
        profile.look, profile.last_language = look, language

    def apply(table: Table) -> None:
        if seat := table.seats.get(player):
            seat.look = replace(look, language=language)

    await server.players.update(player, choose)
    for table in await seating.tables_of(server, player):
        await server.tables.update(table.id, apply)


async def set_reminder(server: Server, visit: Visit, wanted: bool) -> None:
    player = await server.players.register(visit.network, visit.user, visit.name)
    job = Job(visit.channel.route, Duty.REMIND, player)
    due = _next_reminder(server.clock(), await daily.zone_for(server, player, visit.channel.community))

    def change(profile: Profile) -> list[Command]:
        profile.reminder = seating.home_of(visit) if wanted else None
        profile.last_language = visit.look.language
        return [job.schedule(due) if wanted else job.cancel()]

    await server.players.update(player, change)


async def reminder_day(server: Server, visit: Visit) -> date | None:
    """Today, if it is evening and the player has not yet looked at its daily."""
    zone = await daily.zone_for(server, visit.player)
    today = day_of(visit.at, zone)
    unplayed = await attempts.spent_on(server, visit, attempts.realm_for(local=visit.local), today) is None
    return today if unplayed and visit.at >= moment_of(today, zone, REMINDER_HOUR) else None


async def move_reminder_on(server: Server, job: Job) -> None:
    due = _next_reminder(server.clock(), await daily.zone_for(server, job.owner))
    profile = await server.players.update(
        job.owner, lambda p: [job.schedule(due) if p.reminder else job.cancel()]
    )
    if not profile.exists:
        await server.store.one(*job.cancel())


async def configure(server: Server, visit: Visit, choose: Callable[[Community], None]) -> Community:
    """Change a community's settings. Raises Refused unless the visitor manages it."""
    community = visit.channel.community
    if not community:
        raise Refused(Why.NO_COMMUNITY)
    if not visit.is_manager:
        raise Refused(Why.NOT_MANAGER)

    async def change(record: Community, version: int) -> Sequence[Command]:
        old = record.daily_channel
        choose(record)
        commands = []
        if old and old != record.daily_channel:
            record.post_day, record.post = None, ""
            commands.append(post_lane(community, old).cancel())
        return commands + _daily_commands(server, community, record, version)

    record = await server.communities.update(community, change)
    server.agenda.wake(server.clock())
    return record


async def turn_day(server: Server, job: Job) -> None:
    """Ask for today's post, whatever days were missed, and wait for the next midnight."""

    async def change(record: Community, version: int) -> Sequence[Command]:
        return _daily_commands(server, job.owner, record, version)

    await server.communities.update(job.owner, change)
    server.agenda.wake(server.clock())


async def note_post(server: Server, community: str, day: date, message: str) -> None:
    async def change(record: Community, _: int) -> Sequence[Command]:
        record.post_day, record.post = day, message
        return []

    await server.communities.update(community, change)


def _daily_commands(server: Server, community: str, record: Community, version: int) -> list[Command]:
    now, midnight = server.clock(), Job(SERVER, Duty.MIDNIGHT, community)
    if record.daily_channel is None:
        return [midnight.cancel()]
    tomorrow = moment_of(day_of(now, record.zone) + ONE_DAY, record.zone)
    return [midnight.schedule(tomorrow), *redraw_post(community, record, version, now)]


def _next_reminder(now: int, zone: str) -> int:
    today = day_of(now, zone)
    return next(due for day in (today, today + ONE_DAY) if (due := moment_of(day, zone, REMINDER_HOUR)) > now)
