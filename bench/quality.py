"""Holds the planner's routes for everyday requests against the best that it can be brought to find.

A request's best known route is the best from any effort or objective, a stricter option, a `via`
through the route's own middle, or its first half spliced to a replot from there.
"""

import json
import statistics
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from baseline import Version, add_baseline_flag, baseline_for
from common import argument_parser, copy_of, judge, missed, unmeasured, warm
from pins import Request
from planners import Reply, can_fly, planner, total
from workload import workload

Ask = Callable[[Request], Reply]

# A route under any of these is one for the plain request too.
STRICTER: dict[str, Request] = {
    "quick": {"effort": "quick"},
    "thorough": {"effort": "thorough"},
    "time": {"objective": "time"},
    "fuel": {"objective": "fuel"},
    "no companions": {"max_companion_ls": 0},
    "more margin": {"margin_ly": 1},
}
OBJECTIVES = {"normal": "jumps", "time": "seconds", "fuel": "fuel_used"}
FULL_COUNT = 1000


@dataclass
class Case:
    request: Request
    replies: dict[str, Reply]
    spliced: float = float("inf")  # The jumps to the middle, and of the replot from there.

    def measure(self, name: str, field: str = "jumps") -> float:
        """Infinite for a refusal. A route that needs injections is no rival to one without."""
        reply = self.replies.get(name, {})
        if "hops" not in reply or (injects(reply) and not injects(self.replies["normal"])):
            return float("inf")
        return float(reply[field])

    def best(self) -> float:
        return min(self.spliced, *map(self.measure, ["normal", "via", *STRICTER]))


def refusal(reply: Reply) -> str:
    return str(reply.get("error", {}).get("code", ""))


def injects(reply: Reply) -> bool:
    return "hops" not in reply or any(
        hop["boost"] in ("basic", "standard", "premium") for hop in reply["hops"])


def is_far_worse(jumps: float, other: float) -> bool:
    return jumps > max(1.02 * other, other + 1)


def replot(ask: Ask, case: Case) -> None:
    """From the refuel that is nearest the middle, since a full tank forgets what came before."""
    hops = case.replies["normal"]["hops"]
    if "via" in case.request or len(hops) < 3:
        return
    case.replies["via"] = ask({**case.request, "via": [hops[len(hops) // 2]["id64"]]})
    if refuels := [index for index, hop in enumerate(hops[:-1]) if hop["refuel"] and index > 0]:
        index = min(refuels, key=lambda index: abs(2 * index - len(hops)))
        case.replies["replot"] = ask({**case.request, "from": hops[index]["id64"], "fuel": None})
        case.spliced = index + case.measure("replot")


def try_all_ways(ask: Ask, request: Request) -> Case:
    case = Case(request, {"normal": ask(request)})
    if refusal(case.replies["normal"]) == "no_route":
        return case
    case.replies |= {name: ask(request | options) for name, options in STRICTER.items()}
    if "hops" in (quick := case.replies["quick"]):
        case.replies["hurried"] = ask(
            {**request, "effort": "thorough", "time_limit_ms": max(1, 2 * quick["wall_ms"])})
    if "hops" in case.replies["normal"]:
        farther = {**request["ship"], "max_range": 1.02 * request["ship"]["max_range"]}
        case.replies["dwarfs"] = ask({**request, "white_dwarfs": True})
        case.replies["more range"] = ask({**request, "ship": farther})
        replot(ask, case)
    return case


def judge_count(what: str, cases: list[Case], fails: Callable[[Case], bool]) -> None:
    failed = [number for number, case in enumerate(cases) if fails(case)]
    judge(f"{what}{', such as number ' + str(failed[0]) if failed else ''}", len(failed),
          "requests", most=0)


def judge_routes(cases: list[Case]) -> None:
    routable = [case for case in cases if case.best() < float("inf")]
    near = sum(not is_far_worse(case.measure("normal"), case.best()) for case in routable)

    judge(f"of {len(routable)} with a route, within 2% or one jump of the best known",
          100 * near / len(routable), "%", least=99)
    judge_count("over 10% and one jump above the best known", cases,
                lambda case: case.measure("normal") > max(1.1 * case.best(), case.best() + 1))
    judge_count("worse with more effort", cases, lambda case: (
        not case.measure("thorough") <= case.measure("normal") <= case.measure("quick")))
    judge_count("an objective beaten on its own measure", cases, lambda case: any(
        case.measure(own, field) > case.measure(other, field) + 1e-3
        for own, field in OBJECTIVES.items() for other in OBJECTIVES))
    judge_count("far worse with a looser option, more range or a replot", cases, lambda case: any(
        is_far_worse(case.measure(looser), case.measure(stricter)) for looser, stricter in [
            ("normal", "no companions"), ("normal", "more margin"), ("dwarfs", "normal"),
            ("more range", "normal")]) or (
            "replot" in case.replies and is_far_worse(case.spliced, case.measure("normal"))))
    judge_count("gave up", cases,
                lambda case: refusal(case.replies["normal"]) == "gave_up")
    judge_count("no route in twice the time that `quick` took", cases,
                lambda case: "error" in case.replies.get("hurried", {}))
    judge_count("beyond the ship's reach or fuel", cases, lambda case: any(
        not can_fly(case.request, reply) for name, reply in case.replies.items()
        if "hops" in reply and name not in ("replot", "more range")))

    thorough = [reply for case in cases if "hops" in (reply := case.replies.get("thorough", {}))]
    deciles = statistics.quantiles(
        [reply["jumps"] / reply["lower_bound"] for reply in thorough], n=10)
    judge("jumps over lower_bound at `thorough`, median", deciles[4], "times", most=1.05)
    judge("the same at the 90th percentile", deciles[8], "times", most=1.2)


def judge_speed(ours: list[Reply], theirs: list[Reply]) -> None:
    def slowest_ms(replies: list[Reply]) -> float:
        return float(sorted(reply["cpu_ms"] for reply in replies)[len(replies) * 99 // 100])

    both = [(a, b) for a, b in zip(ours, theirs) if "hops" in a and "hops" in b]
    print(f"     on the {len(both)} that both route: {total([a for a, _ in both], 'jumps'):,.0f} "
          f"jumps, for the baseline's {total([b for _, b in both], 'jumps'):,.0f}")
    for who, replies in ("we", ours), ("the baseline", theirs):
        codes = Counter(reply["error"]["code"] for reply in replies if "error" in reply)
        print(f"     {who} refused {dict(codes)}")
    print(f"     on those, {total([a for a, _ in both], 'cpu_ms') / 1000:.0f} s of processor time, "
          f"for the baseline's {total([b for _, b in both], 'cpu_ms') / 1000:.0f} s")
    judge(f"processor time, {total(ours, 'cpu_ms') / 1000:.0f} s, against the baseline's",
          total(ours, "cpu_ms") / total(theirs, "cpu_ms"), "times", most=1 / 2)
    judge(f"the same at the 99th percentile, {slowest_ms(ours):.0f} ms",
          slowest_ms(ours) / slowest_ms(theirs), "times", most=1 / 6)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--seed", type=int, default=2, help="the planner is tuned on seed 1")
    parser.add_argument("--count", type=int, default=FULL_COUNT)
    parser.add_argument("--list", action="store_true", help="print the requests, and stop")
    parser.add_argument("--routes", type=Path, help="write each request and its replies here")
    add_baseline_flag(parser)
    args = parser.parse_args()
    ours = Version(args.build, args.data)

    warm(args.data)
    with copy_of(args.data, args.scratch / "workload") as store:  # A server may write to it.
        requests = workload(Version(args.build, store), args.seed, args.count)
    if args.list:
        print(*map(json.dumps, requests), sep="\n")
        return 0
    baseline = baseline_for(args)
    with planner(ours) as ask, planner(baseline or ours) as ask_baseline:
        pairs = [(try_all_ways(ask, request), ask_baseline(request) if baseline else {})
                 for request in requests]
    if args.routes:
        args.routes.write_text("".join(json.dumps({**vars(case), "baseline": reply}) + "\n"
                                       for case, reply in pairs))
    judge_routes([case for case, _ in pairs])
    if baseline:
        judge_speed([case.replies["normal"] for case, _ in pairs], [reply for _, reply in pairs])
    if args.count < FULL_COUNT:
        unmeasured(f"the targets over {FULL_COUNT} requests", f"only {args.count} were asked for")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
