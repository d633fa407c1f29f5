"""The two displays at rest."""

from micropython import const

from picopoker.cards import SUITS, name
from picopoker.games.balatro.count.figures import dollars, figure
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.ledger import unpack
from picopoker.games.balatro.rules.run import LAST_ANTE, Run
from picopoker.hands import HANDS
from picopoker.screens import COLUMNS, ROWS, Screens, hand_screen, large, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Game
    from picopoker.games.balatro.rules.run import Thing

_SUIT_NAMES = ("spades", "hearts", "clubs", "diamonds")
_BRIEF_HANDS = const("high pair 2pair trips str flush full quads strfl five flhouse flfive")


def standing(joker: "Thing") -> str:
    """Its value and its target as they now are, such as "x1.25" or "+6 hearts"."""
    first, target, value = tables.joker(joker["name"])[3], joker.get("target", ""), ""
    if first:
        value = first.rstrip("0123456789") + figure(joker["value"], 100 if first[0] == "x" else 1)
    if len(target) == 1 and target in SUITS:
        target = _SUIT_NAMES[SUITS.index(target)]
    return f"{value} {'10' if target == 'T' else target}".strip()


def boss_detail(run: Run) -> tuple[list[str], str]:
    """The hands and the cards that this ante's boss applies to."""
    rule = tables.item(run.boss)[2][0]
    if run.phase == "play" and run.blind % 3 == 2 and not run.rule:
        return [], ""
    if rule[0] == "ruin":
        return [HANDS[run.usual_hand()][0]], ""
    hands = run.round_hands[:1] if run.rule == "same" else run.round_hands if run.rule == "once" else []
    cards = sorted(set(unpack(run.used))) if rule[1] == "used" else []
    return [row[0] for row in HANDS if row[0] in hands], "".join([name(card) for card in cards])


def fitted(lines: list[str], rows: int) -> list[str]:
    """Exactly that many plain lines."""
    return (lines + [""] * rows)[:rows]


def pair(label: str, value: str) -> str:
    label = label[: COLUMNS - len(value) - 1]
    return label + " " * (COLUMNS - len(label) - len(value)) + value


def blind_screen(run: Run) -> list[str]:
    stage, ante, started = run.blind % 3, run.blind // 3 + 1, run.phase in ("play", "lost")
    lines = [f"Ante {ante}" + f" of {LAST_ANTE}" * (ante <= LAST_ANTE), run.title(stage)]
    target = figure(run.target if started else run.goal(stage))
    if stage < 2 or (started and not run.rule):
        return lines + [large(target), f"points pay ${run.reward(stage)}"]
    rule, (hands, cards) = wrap(tables.text(tables.ITEMS, run.boss)), boss_detail(run)
    if run.forced:
        rule = [f"{run.forced} must be in", "your next move"]
    elif hands:
        brief = [word for word, row in zip(_BRIEF_HANDS.split(), HANDS) if row[0] in hands]
        lead = {"same": "Only this hand:", "once": "No more of:"}.get(run.rule, "Takes all $ on:")
        rule = [lead] + (hands if len(hands) < 3 else wrap(" ".join(brief)))
    elif cards:
        ranks = [
            "".join([cards[at] for at in range(0, len(cards), 2) if cards[at + 1] == suit]) for suit in SUITS
        ]
        used = [f"{suit}: {found}" for suit, found in zip(SUITS, ranks) if found]
        return [f"{run.boss[4:]} {target}"[:COLUMNS], "These score 0:"] + used
    return lines + [large(target) if len(rule) < 3 else target] + rule[:3]


def _news(run: Run, rows: int) -> list[str]:
    lines = [line for who, what in run.news for line in wrap(f"{who} {what}")]
    return lines if len(lines) <= rows else lines[: rows - 1] + ["More: see phone"]


def _in_round(game: "Game", run: Run) -> Screens:
    left, hint, advice = blind_screen(run), game.help.get("hint"), game.help.get("advice")
    if advice and advice["discard"]:
        left = ["#DISCARD", "", " ".join(advice["discard"])]
        return Screens(left, ["Chance to beat", "the blind, about", f"#{advice['chance']}%"])
    if hint and hint["forbidden"]:
        return Screens(left, ["The boss forbids", "every play from", "these cards"])
    if hint:
        return Screens(
            hand_screen(hint), ["Hint: play these", "in this order", "", large(figure(hint["total"]))]
        )
    right = [large(figure(run.score)), pair("Hands", str(run.hands)), pair("Discards", str(run.discards))]
    right += [pair("Money", dollars(run.money)), "L: discard" if run.discards else ""]
    return Screens(_news(run, ROWS - 1) + ["R: the blind"] if run.news else left, right)


def at_rest(game: "Game") -> Screens:
    run = Run(game.run, False)
    money = large(dollars(run.money))
    if run.pack:
        return Screens(
            fitted(wrap(run.pack), 2) + [f"Take {run.picks}", money, "L: next item"], _news(run, ROWS)
        )
    if run.phase == "play":
        return _in_round(game, run)
    if run.phase == "blind":
        return Screens(blind_screen(run), fitted(_news(run, 4), 4) + [dollars(run.money), "L: play or skip"])
    if run.phase == "shop":
        payout = [pair(label, dollars(amount)) for label, amount in run.payout]
        if len(payout) > 4:
            payout[3:] = [pair("The rest", dollars(sum([row[1] for row in run.payout[3:]])))]
        traded = run.news and not game.journal
        return Screens(
            ["#SHOP", money, "", "L: next item"], _news(run, ROWS) if traded else ["#PAID"] + payout
        )
    won = run.phase == "won"
    left = [run.beaten if won else run.title(run.blind % 3), "You scored", large(figure(run.score))]
    right = ["#YOU WIN" if won else "#RUN OVER", "Best hand", large(figure(run.best_hand))]
    label = "L: go on, or not" if won and run.deck else "R twice: new run"
    return Screens(left + ["of " + figure(run.target)], right + [label])
