"""The two displays at rest."""

from micropython import const

from picopoker.cards import RANK_SHIFT, RANKS, SUIT_MASK, SUITS
from picopoker.games.balatro.rules import blinds, presets, tables
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.packing import unpack
from picopoker.games.balatro.rules.vocabulary import bosses
from picopoker.games.balatro.state import BOSS_BLIND, CHOOSING_BLIND, IN_ROUND, IN_SHOP, LAST_ANTE, LOST, WON
from picopoker.games.balatro.tally.numbers import dollars, figure
from picopoker.games.balatro.views.wording import boss_detail
from picopoker.hands import HAND_NAMES
from picopoker.screens import COLUMNS, ROWS, Screens, cut_short, hand_screen, large, spread, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, Session, State

_BRIEF_HANDS = const("high pair 2pair trips str flush full quads strfl five flhouse flfive")
_RULE_ROWS = const(3)
_PAYOUT_ROWS = const(4)


def fitted(lines: list[str], rows: int) -> list[str]:
    """Exactly that many plain lines."""
    return (lines + [""] * rows)[:rows]


def labelled(label: str, value: str) -> str:
    return spread(label[: COLUMNS - len(value) - 1], value)


def _pillar_screen(run: "Run", target: str, cards: list[int]) -> list[str]:
    lines = [f"{run.boss.replace('The ', '')} {target}"[:COLUMNS], "These score 0:"]
    for suit in range(len(SUITS)):
        if ranks := "".join([RANKS[card >> RANK_SHIFT] for card in cards if card & SUIT_MASK == suit]):
            lines.append(f"{SUITS[suit]}: {ranks}")
    return lines


def blind_screen(run: "Run") -> list[str]:
    stage, ante, has_started = run.stage(), run.ante(), run.phase in (IN_ROUND, LOST)
    lines = [f"Ante {ante}" + f" of {LAST_ANTE}" * (ante <= LAST_ANTE), blinds.name_of(run, stage)]
    target = figure(run.target if has_started else blinds.target_of(run, stage))
    if stage != BOSS_BLIND or (has_started and not run.boss_rule):
        return lines + [large(target), f"points pay ${blinds.reward_of(run, stage)}"]
    hands, cards = boss_detail(run)
    if run.forced:
        rule = [f"{run.forced} must be in", "your next move"]
    elif hands:
        brief = [word for word, name in zip(_BRIEF_HANDS.split(), HAND_NAMES) if name in hands]
        lead = {bosses.MOUTH: "Only this hand:", bosses.EYE: "No more of:"}.get(
            run.boss_rule, "Takes all $ on:"
        )
        rule = [lead] + (hands if len(hands) < _RULE_ROWS else wrap(" ".join(brief)))
    elif cards:
        return _pillar_screen(run, target, unpack(cards))
    else:
        rule = wrap(tables.description(tables.ITEMS, run.boss))
    return lines + [large(target) if len(rule) < _RULE_ROWS else target] + rule[:_RULE_ROWS]


def _news(run: "Run", rows: int) -> list[str]:
    return cut_short([line for subject, words in run.news for line in wrap(f"{subject} {words}")], rows)


def _needs_discards(run: "Run") -> bool:
    """A button's discard names no cards, so the board forgets which are held."""
    after = run.shallow_copy()
    after.held = ""
    return Engine(after).needs_discards()


def _in_round(run: "Run", session: "Session") -> Screens:
    hint, advice = session.hint, session.advice
    if advice and advice["discard"]:
        left = ["#DISCARD", "", " ".join(advice["discard"])]
        return Screens(left, ["Chance to beat", "the blind, about", f"#{advice['chance']}%"])
    if hint and hint["forbidden"]:
        return Screens(blind_screen(run), ["The boss forbids", "every play from", "these cards"])
    if hint:
        right = ["Hint: play these", "in this order", "", large(figure(hint["total"]))]
        return Screens(hand_screen(hint["hand"], hint["cards"]), right)
    right = [large(figure(run.score)), spread("Hands", str(run.hands)), spread("Discards", str(run.discards))]
    may_discard = run.discards and not _needs_discards(run)
    right += [labelled("Money", dollars(run.money)), "L: discard" if may_discard else ""]
    return Screens(_news(run, ROWS - 1) + ["R: the blind"] if run.news else blind_screen(run), right)


def _payout(run: "Run") -> list[str]:
    rows = run.payout
    if len(rows) > _PAYOUT_ROWS:
        rows = rows[: _PAYOUT_ROWS - 1] + [
            ("The rest", sum([amount for _, amount in rows[_PAYOUT_ROWS - 1 :]]))
        ]
    return ["#PAID"] + [labelled(label, dollars(amount)) for label, amount in rows]


def _at_the_end(run: "Run") -> Screens:
    has_won = run.phase == WON
    left = [
        run.beaten if has_won else blinds.name_of(run, run.stage()),
        "You scored",
        large(figure(run.score)),
    ]
    right = ["#YOU WIN" if has_won else "#RUN OVER", "Best hand", large(figure(run.best_hand))]
    may_go_on = has_won and "endless" not in presets.of(run).refused_actions
    label = "L: go on, or not" if may_go_on else "R twice: new run"
    return Screens(left + ["of " + figure(run.target)], right + [label])


def at_rest(state: "State", session: "Session") -> Screens:
    run = state.run
    if run.pack:
        left = fitted(wrap(run.pack), 2) + [f"Take {run.picks}", large(dollars(run.money)), "L: next item"]
        return Screens(left, _news(run, ROWS))
    if run.phase == IN_ROUND:
        return _in_round(run, session)
    if run.phase == CHOOSING_BLIND:
        right = fitted(_news(run, ROWS - 2), ROWS - 2) + [dollars(run.money), "L: play or skip"]
        return Screens(blind_screen(run), right)
    if run.phase == IN_SHOP:
        has_traded = run.news and session.action != "play"
        left = ["#SHOP", large(dollars(run.money)), "", "L: next item"]
        return Screens(left, _news(run, ROWS) if has_traded else _payout(run))
    return _at_the_end(run)
