"""Races and challenges: opening, joining, leaving, starting and cancelling."""

from collections.abc import Callable
from dataclasses import replace

from freecell_bot.chat.buttons import action, button, choice_button
from freecell_bot.chat.call import Call
from freecell_bot.chat.command import GAME, Kind, Option, choice, command
from freecell_bot.chat.commands.board import return_to_game
from freecell_bot.chat.commands.entering import (
    DEAL,
    DIFFICULTY,
    GOAL,
    MINUTES,
    RULES,
    Usher,
    is_shown,
    seat_link,
    wishes,
)
from freecell_bot.chat.reply import Tone
from freecell_bot.server import challenges, coaching, contests, lobbies, seating
from freecell_bot.server.dealing import settle_terms
from freecell_bot.server.refusal import Refused, Why
from freecell_bot.server.table import Format, Guest, Pace, Table
from freecell_engine.race import MINUTE, Goal, Phase

_PACER = choice("pacer", Pace)
_CHALLENGE_HOURS = 24


@command("race", DEAL, DIFFICULTY, _PACER, GOAL, MINUTES, Option("open", Kind.FLAG), *RULES)
async def race(call: Call) -> None:
    terms = await settle_terms(call.server, Format.RACE, call.visit.channel.community, wishes(call))
    usher = Usher(call)
    table = await lobbies.open_race(
        call.server,
        call.visit,
        replace(terms, code=contests.new_code()) if call.flag("open") else terms,
        usher,
        goal=call.choice("goal", Goal) or call.community.goal,
        limit=(call.number("minutes") or call.community.minutes) * MINUTE,
        language=call.public_language,
        pace=call.choice("pacer", Pace),
    )
    await usher.show_in(table)


@command("join", Option("code"), GAME)
async def join(call: Call) -> None:
    player = call.visit.player
    if (code := call.text("code")) is not None:
        if (table := await contests.by_code(call.server, code)) is None:
            raise Refused(Why.BAD_CODE)
    elif (table := await call.table()) is None:
        table = await _nearest(
            call, lambda t: t.race.takes_entries and not t.race.find(player) and lobbies.is_invited(t, player)
        )
        table = table or await _nearest(call, lambda t: t.race.is_playing(player))
    if table is None:
        raise Refused(Why.NO_LOBBY)
    if table.race.is_playing(player):
        await return_to_game(call, table)
        return
    usher = Usher(call, direct_first=not table.race.live)
    await usher.show_in(await lobbies.join(call.server, call.visit, table, usher, call.public_language))


@command("rematch", GAME, listed=False)
async def rematch(call: Call) -> None:
    old = await coaching.ended_game(call.server, call.visit.player, call.text("game"))
    if old.terms.format is not Format.RACE:
        raise Refused(Why.NO_RACE)
    if old.terms.community:
        call = call.in_community()
    usher = Usher(call)
    await usher.show_in(await lobbies.rematch(call.server, call.visit, old, usher, call.public_language))


@command("start", GAME)
async def start(call: Call) -> None:
    table = await lobbies.start(call.server, call.visit, await _own_lobby(call))
    if not call.link.traits.local:
        seat = table.seats[call.visit.player].channel
        away = seat and seat.key != call.visit.channel.key
        await call.answer(
            call.say("lobby.started_go", seat=seat_link(call, seat))
            if seat and away
            else call.say("lobby.started")
        )


@command("leave", GAME)
async def leave(call: Call) -> None:
    table = await lobbies.leave(call.server, call.visit, await _own_lobby(call))
    again = (
        button(call.say, "race", "race")
        if table.race.is_over
        else button(call.say, "join", action("join", game=table.id))
    )
    await call.answer(call.say("lobby.left"), [again])


@command("pacer", _PACER, GAME, listed=False)
async def pacer(call: Call) -> None:
    say, chosen = call.say, call.choice("pacer", Pace)
    table = await lobbies.add_pacer(call.server, call.visit, await _own_lobby(call), chosen or Pace.EASY)
    others = [
        replace(
            choice_button(say, pace, action("pacer", game=table.id, pacer=pace)),
            typed=say("typed.pace", pace=say(f"choice.{pace}")),
        )
        for pace in Pace
        if pace is not table.pace
    ]
    start = button(say, "start", action("start", game=table.id), Tone.PRIMARY)
    await call.answer(say(f"lobby.pacer_{table.pace}"), [start, *others], replaces=chosen is not None)


@command("cancel", needs_community=True)
async def cancel(call: Call) -> None:
    player = call.visit.player
    own = None if call.visit.is_manager else await _nearest(call, lambda t: lobbies.host_of(t) == player)
    if (table := own or await _nearest(call, lambda _: True)) is None:
        raise Refused(Why.NO_RACE)
    await lobbies.cancel(call.server, call.visit, table.id)
    await call.answer(call.say("lobby.cancelled"), [button(call.say, "race", "race")])


@command(
    "challenge",
    Option("player", Kind.PLAYER),
    Option("hours", Kind.NUMBER, bounds=range(1, 169)),
    Option("last", Kind.FLAG, listed=False),
    GAME,
)
async def challenge(call: Call) -> None:
    call = call.in_community()
    server, visit, say = call.server, call.visit, call.say
    hours, language = call.number("hours") or _CHALLENGE_HOURS, call.public_language
    if call.text("game") or call.flag("last"):
        solo = await coaching.ended_game(server, visit.player, call.text("game"))
        table = await challenges.challenge_from(server, visit, solo, hours=hours, language=language)
    else:
        person = await call.person()
        terms = await settle_terms(server, Format.CHALLENGE, visit.channel.community, wishes(call))
        rival = Guest("", person.name, person.id) if person else None
        table = await challenges.open_challenge(
            server, visit, terms, hours=hours, language=language, rival=rival
        )
    if await is_shown(call, table):
        play = (
            [] if table.carried_over else [button(say, "play", action("join", game=table.id), Tone.PRIMARY)]
        )
        await call.answer(
            say("lobby.challenge_carried" if table.carried_over else "lobby.challenge_posted"), play
        )


async def _own_lobby(call: Call) -> str:
    if race_id := call.text("game"):
        return race_id
    for table in await seating.open_games(call.server, call.visit.player):
        if table.race.phase is Phase.LOBBY:
            return table.id
    raise Refused(Why.NOT_IN_LOBBY)


async def _nearest(call: Call, suits: Callable[[Table], bool]) -> Table | None:
    """The newest open race here that suits: in this channel before any other, and live before a challenge."""
    home = seating.home_of(call.visit)
    tables = filter(suits, await contests.in_community(call.server, home.community))

    def distance(table: Table) -> tuple[bool, bool]:
        return all(venue.channel.key != home.key for venue in table.venues.values()), not table.race.live

    return min(tables, key=distance, default=None)
