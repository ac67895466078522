"""The scene that `demo` plays. The bot answers after each act."""

from collections.abc import Callable

from rollkeeper.practice.forum import Forum, Topic

GM, FIGHTER, THIEF, BOT = "Game Master", "Fighter", "Thief", "dicebot"


def set_stage(forum: Forum, bot_password: str) -> Topic:
    gm = forum.join(GM, role="GM", playable=True)
    forum.join(FIGHTER, playable=True)
    forum.join(THIEF, playable=True)
    forum.join(BOT, bot_password, role="Bot")
    opening = "The stair ends at a flooded gatehouse. Something in the water has noticed your lantern.\nWhat do you do?"
    return forum.open_topic("The Drowned Gatehouse", gm, opening)


def _say(forum: Forum, topic: Topic, name: str, text: str) -> None:
    member = forum.named(name)
    assert member
    forum.post(topic, member, text)


def _first_blows(forum: Forum, topic: Topic) -> None:
    _say(forum, topic, FIGHTER, "I wade in and swing.\n[roll=Attack]1d20+5 vs 13[/roll]\n[roll=Damage]1d6+1d3[/roll]")
    _say(forum, topic, THIEF, "I edge along the wall. [roll=Sneak]2d20kh1+4[/roll]\nAnd the lock: [roll]1d6x10[/roll]")


def _second_thoughts(forum: Forum, topic: Topic) -> None:
    thief = next(post for post in topic.posts if post.author.name == THIEF)
    thief.text, thief.edited = thief.text.replace("1d6x10", "1d6*10"), True
    bite = "It rears up, all teeth. [roll=Bite]3d6![/roll]\nTo dodge, post [code][roll]1d20[/roll][/code]"
    _say(forum, topic, GM, bite)


def _caught_out(forum: Forum, topic: Topic) -> None:
    fighter = next(post for post in topic.posts if post.author.name == FIGHTER)
    fighter.text, fighter.edited = fighter.text.replace("1d20+5", "1d20+9"), True
    _say(forum, topic, FIGHTER, "Oh, and I have just edited my attack. Surely nobody will notice.")


ACTS: list[Callable[[Forum, Topic], None]] = [_first_blows, _second_thoughts, _caught_out]
