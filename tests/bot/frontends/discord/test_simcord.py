"""A game against a simulator that others wrote, which shares none of our stand-in's assumptions."""

import simcord

from freecell_bot.frontends.discord.client import Client
from tests.support.drivers import service_on


async def test_a_game_is_played_by_command_message_button_and_form(redis, no_errors_logged):
    client = Client(content_intent=True, shard_count=1, shard_ids=[0], requests_per_second=1000)
    async with (
        service_on(redis, lambda: 0) as service,
        service.attach(client.network) as client.chat,
        simcord.run(client) as env,
    ):
        guild = env.create_guild()
        general, alice = guild.create_text_channel("general"), guild.add_member(env.create_user("alice"))
        await alice.slash(general, "solo", deal="1")
        (seat,) = general.threads
        await alice.send(seat, "3a")
        board = seat.last_message
        assert board.content.startswith("2♥ → cell a")
        await alice.submit_modal(await alice.click(board, label="Move…"), {"text": "ab"})
        await alice.click(seat.last_message, label="Undo")
        assert seat.last_message.content.startswith("Undone\n2 moves")
        assert [file.description[:26] for file in seat.last_message.attachments] == [
            "Free cells. a: 2 of hearts"
        ]
