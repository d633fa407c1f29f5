"""Weigh a hold'em hand: its best five, equity, outs and what to do. With --against, compare shown hands."""

import argparse
import json
from typing import Any

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.poker.holdem import calculator


def dollars(text: str) -> int:
    """Whole dollars as people write them: 1200, $1,200 or 1200.00."""
    digits, _, cents = text.strip().removeprefix("$").replace(",", "").partition(".")
    if not digits.removeprefix("-").isdecimal() or cents.strip("0"):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of dollars")
    return int(digits)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    cards: dict[str, Any] = {"nargs": "+", "metavar": "CARDS"}
    parser.add_argument("--hole", required=True, help="your two cards, such as AS KS", **cards)
    parser.add_argument("--board", default=[], help="three to five community cards", **cards)
    parser.add_argument("--opponents", type=int, metavar="N", help="1 to 9 (default 1)")
    parser.add_argument(
        "--pot", type=dollars, metavar="N", help="with their bet in it (default: $2 a player)"
    )
    parser.add_argument("--to-call", type=dollars, metavar="N", help="the bet that you face (default 0)")
    parser.add_argument("--against", action="append", help="an opponent's shown pair; repeat it", **cards)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    if args.against:
        if args.opponents is not None or args.to_call is not None:
            raise InputError("A showdown (--against) takes no --opponents or --to-call")
        if len(parse(args.board)) < 5:
            result = calculator.all_in(args.board, args.hole, *args.against)
            lines = [_all_in_line(player) for player in result["players"]]
        else:
            result = calculator.showdown(args.board, args.hole, *args.against, pot=args.pot or 0)
            lines = _showdown_lines(result)
    else:
        opponents = 1 if args.opponents is None else args.opponents
        result = calculator.weigh(args.hole, args.board, opponents, args.pot, args.to_call or 0)
        lines = _advice_lines(result, opponents, "raise to" if args.to_call else "bet")
    print(json.dumps(result) if args.json else "\n".join(lines))
    return 0


def _advice_lines(result: dict[str, Any], opponents: int, raising: str) -> list[str]:
    move = raising if result["action"] == "raise" else result["action"]
    if result["amount"]:
        move += f" ${result['amount']}"
    rows = {
        "hand": f"{result['hand']}: {' '.join(result['best'])}",
        "$1-10": f"${result['bet']}",
        "equity": f"{result['equity']:.1%} against {opponents}",
        "outs": result["outs"] and f"{len(result['outs'])}: {' '.join(result['outs'])}",
        "advice": f"{move} ({result['reason']})",
    }
    return [f"{label:<8}{text}" for label, text in rows.items() if text]


def _all_in_line(player: dict[str, Any]) -> str:
    line = f"{' '.join(player['hole'])}  {player['equity']:>6.1%}  {player['hand']:<16}"
    if outs := player["outs"]:
        line += f" {len(outs)} out{'s' if len(outs) > 1 else ''}: {' '.join(outs)}"
    return line.rstrip()


def _showdown_lines(result: dict[str, Any]) -> list[str]:
    lines = []
    for place, player in enumerate(result["players"]):
        line = f"{' '.join(player['hole'])}  {player['hand']:<16} {' '.join(player['best'])}"
        if place in result["winners"]:
            line += "  wins" if len(result["winners"]) == 1 else "  splits"
            line += f" ${player['wins']}" if player["wins"] else ""
            line += f" on the {result['kicker']} kicker" if result["kicker"] else ""
        lines.append(line)
    return lines
