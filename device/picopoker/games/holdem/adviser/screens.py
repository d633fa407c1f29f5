"""The adviser's hand on the displays, the LEDs and the buzzer."""

from micropython import const

from picopoker.cards import names
from picopoker.games.holdem.adviser.hand import LEVEL, PLAYER, PLAYERS_TURN, RAISED, phase, pot_to_win, replay
from picopoker.games.holdem.odds.evaluator import describe
from picopoker.games.holdem.odds.showdown import settle
from picopoker.games.holdem.rules.dealing import FULL_BOARD, NEXT_STREETS, leds_for, street_of
from picopoker.games.holdem.state import FOLDED, LIVE, NO_HAND, WON
from picopoker.screens import COLUMNS, Screens, Step, large

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.odds.evaluator import Strength
    from picopoker.games.holdem.odds.showdown import Showdown
    from picopoker.games.holdem.state import Adviser, Suggestion

PRESS_FOR_NEW = const("Press: new hand")
_FANFARE = (523, 659, 784)


class Standing:
    """Where the hand stands: what the view, the screens and the show all need."""

    def __init__(self, state: "Adviser") -> None:
        self.hand = replay(state)
        self.phase, self.pot = phase(state, self.hand), max(0, pot_to_win(self.hand) + state.dead_money)
        self.showdown: Showdown | None = None
        self.strength: Strength | None = None  # the player's, or the winner's at a showdown
        if state.rivals:
            self.showdown = settle(state.board, ([state.hole] if state.hole else []) + state.rivals, self.pot)
            self.strength = self.showdown["players"][self.showdown["winners"][0]]
        elif state.hole:
            self.strength = describe(state.hole, state.board)


def _advice(advice: "Suggestion", standing: Standing) -> list[str]:
    hand, lines = standing.hand, ["#" + advice["action"].upper()]
    if advice["action"] == "raise":
        total = f"${advice['amount'] + hand.bets[PLAYER]}"
        lines = ["#RAISE", "to " + total] if max(hand.bets[1:]) else ["#BET", total]
    owed = hand.owed(PLAYER)
    lines.append(f"Pot ${standing.pot}")
    price = f"${owed} all in" if owed == hand.stacks[PLAYER] else f"${owed} to call"
    return lines + ([price, "<Call      Fold>"] if owed else ["", "<Check     Fold>"])


def _verdict(state: "Adviser", showdown: "Showdown", pot: int) -> list[str]:
    if len(showdown["players"]) == 1:
        return ["Photograph", "the next pair"]
    winners = ["You" if state.hole and place == PLAYER else f"P{place + 1}" for place in showdown["winners"]]
    if len(winners) > 1:
        title, who = "SPLIT", " ".join(winners)
    else:
        title = "YOU WIN" if winners == ["You"] else winners[0] + " WINS"
        who = " ".join(showdown["players"][showdown["winners"][0]]["hole"])
    who = who if len(who) <= COLUMNS else f"{len(winners)} ways"
    return ["#" + title, who, f"Pot ${pot}" if pot else "", "", PRESS_FOR_NEW]


def at_rest(state: "Adviser", standing: Standing) -> Screens:
    now, strength, pot = standing.phase, standing.strength, f"Pot ${standing.pot}"
    if now == NO_HAND:
        return Screens(["#Hold'em"], ["Photograph your", "two cards"])
    if not strength:
        wanted = "each pair" if len(state.board) == FULL_BOARD else "the board"
        return Screens(["#Showdown", " ".join(names(state.board))], ["Photograph", wanted])
    left = [large(strength["hand"].upper()), " ".join(strength["best"]), ""]
    if state.phase == LIVE and state.equity is not None:
        opponents = len(standing.hand.live) - 1
        left += [f"Wins {(state.equity + 5) // 10}% vs {opponents}", f"Table bet ${strength['bet']}"]
    if now == FOLDED:
        return Screens(left, ["#FOLDED", "", "", PRESS_FOR_NEW])
    if now == WON:
        return Screens(left, ["#YOU WIN", large(f"${standing.pot}"), "", PRESS_FOR_NEW])
    if now == PLAYERS_TURN and state.advice:
        right = _advice(state.advice, standing)
    elif now == RAISED:
        right = ["Your bet", large(f"${standing.hand.bets[PLAYER]}"), pot, "They:", "<Call      Fold>"]
    elif now == LEVEL:
        right = ["Next, the", large(NEXT_STREETS[street_of(state.board)].upper()), pot]
    elif standing.showdown:
        right = _verdict(state, standing.showdown, standing.pot)
        if kicker := standing.showdown["kicker"]:
            left.append("Kicker " + kicker)
    else:
        raise ValueError  # the save is damaged
    return Screens(left, right, leds_for(state.board, strength["best"]))


def show(state: "Adviser", has_new_cards: bool) -> list[Step]:
    """It is short, because a button that is pressed during it only skips it."""
    steps = []
    if has_new_cards or state.phase == WON:
        standing = Standing(state)
        screens, showdown = at_rest(state, standing), standing.showdown
        for place in range(FULL_BOARD if has_new_cards else 0):
            if screens.leds >> place & 1:
                so_far = screens.leds & ((2 << place) - 1)
                steps.append(Step(screens.left, [], so_far, beep_ms=80, hertz=523 + 66 * place, hold_ms=200))
        if state.phase == WON or (showdown and state.hole and showdown["winners"][0] == PLAYER):
            for hertz in _FANFARE:
                steps.append(
                    Step(screens.left, screens.right, screens.leds, beep_ms=100, hertz=hertz, hold_ms=120)
                )
    leds = steps[-1].leds if steps else 0
    return steps + [Step(leds=leds, beep_ms=40, hertz=262 if state.phase == FOLDED else 1047, hold_ms=40)]
