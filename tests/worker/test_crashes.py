"""No command is rolled twice or dropped, wherever the process dies."""

import itertools
from contextlib import suppress

D20 = "[roll]1d20[/roll]"
WRITES = ("BEGIN", "INSERT", "UPDATE", "REPLACE", "DELETE")


class Death(BaseException):
    pass


def dying_at(count):
    writes = itertools.count(1)

    def trace(sql, _):
        if sql.lstrip().startswith(WRITES) and next(writes) >= count:
            raise Death

    return trace


def turn_that_may_die(world, count):
    """Whether it got through. Either way, the bot is then started again and left to recover."""
    survived = False
    with suppress(Death), world.store.db.tracer(dying_at(count)):
        world.turn()
        survived = True
    world.restart()
    world.recover()
    return survived


def test_death_before_each_write_of_a_turn(new_world, skip_time):
    for count in itertools.count(1):
        world = new_world(skip_time)
        world.turn()
        edited = world.say(D20)
        world.turn()
        edited.text = "[roll]1d4[/roll]"
        posts = [edited, edited, world.say(D20 * 2), world.say(D20, world.bob)]
        survived = turn_that_may_die(world, count)
        assert world.answered() == [post.id for post in posts], count
        assert [line["number"] for line in world.ledger()] == [1, 2, 3, 4]
        assert all(f"‹{line['text']}›" in "".join(world.replies()) for line in world.ledger())
        assert world.audit().passed
        if survived:
            break
    assert count > 20


def test_death_before_each_write_of_the_first_turn_greets_once(new_world, skip_time):
    for count in itertools.count(1):
        world = new_world(skip_time)
        survived = turn_that_may_die(world, count)
        assert [post.text.count("‹new chain") for post in world.bot_posts()] == [1], count
        if survived:
            break
    assert count > 10
