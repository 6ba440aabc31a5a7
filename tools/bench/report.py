"""The results in words and in tables."""

import shlex
import textwrap
from typing import Iterator, Sequence

from programs import Findings
from race import MOST_ASLEEP, SHORTEST_TURN, Entry, Plan

PEER_NAMES = {"chipmunk": "Chipmunk", "box2d": "Box2D", "bullet": "Bullet", "jolt": "Jolt"}
# A smaller change in a peer's energy is not worth a remark.
NOTABLE_DRIFT = 0.01


def method(entries: Sequence[Entry], plan: Plan, flags: Sequence[str]) -> str:
    paragraphs = [
        f"Each figure is the median of {plan.turns} turns, which the engines take one after "
        f"another. A run of under {SHORTEST_TURN:g} s is repeated to fill its turn. Times are CPU "
        f"times on one thread: collsim's of the whole process, with "
        f"`{shlex.join(['--log', 'none', *flags])}`, and the peers' of stepping alone.",
        "The peers have no sleeping and no bounce threshold. A pile is timed, in every engine, "
        "only until collsim's bodies sleep: the run is cut until collsim's --stats show that at "
        f"most {MOST_ASLEEP:.0%} of its bodies were asleep, on average over the frames. The "
        "exception is spin-pyramid2d, where collsim may sleep. Overlaps, escapes and energy come "
        "from one untimed run of the whole scene.",
        "Debian's Chipmunk and Box2D have their assertions on: a release build of Chipmunk is "
        "about 1.2 times as fast. Box2D 2.4 is not the current Box2D.",
    ]
    shares = [f"{entry.scene.name} {entry.start_up_share:.0%}" for entry in entries
              if entry.start_ups]
    if shares:
        paragraphs.append("Of collsim's time in the short runs, this much is starting and "
                          f"stopping (`--frames 0`), and is counted: {', '.join(shares)}.")
    if plan.most_frames:
        paragraphs.append(f"NOT A RESULT: the scenes were cut to {plan.most_frames} frames.")
    return "\n\n".join(textwrap.fill(text, 100, break_on_hyphens=False) for text in paragraphs)


def energy_drift(entry: Entry, found: Findings) -> float:
    if entry.scene.jointed:
        return found.energy_worst
    # An inelastic scene is meant to lose energy, so only a gain is a fault.
    return found.energy_change if found.elastic else max(found.energy_peak, 0)


def audit_columns(entry: Entry) -> str:
    found = entry.findings
    if found is None:
        return ""
    stretch = f"{100 * found.stretch:>13.3g}%" if entry.scene.jointed else ""
    return (f"{100 * energy_drift(entry, found):>+13.2g}%{found.escapes:>9}"
            f"{100 * found.overlap:>13.3g}%{stretch}")


def text_table(entries: Sequence[Entry]) -> Iterator[str]:
    yield (f"{'scene':<18}{'engine':<9}{'frames timed':>13}{'ms a frame':>11}{'ratio':>8}"
           f"{'peak MB':>9}{'energy drift':>14}{'escapes':>9}{'worst overlap':>14}"
           f"{'worst stretch':>14}")
    ours = {entry.scene: entry.frame_seconds for entry in entries if entry.engine == "collsim"}
    for entry in entries:
        ratio = f"{entry.frame_seconds / ours[entry.scene]:.3g}" if entry.scene in ours else ""
        yield (f"{entry.scene.name:<18}{entry.engine:<9}{frames_timed(entry):>13}"
               f"{1000 * entry.frame_seconds:>11.4g}{ratio:>8}{entry.megabytes:>9.1f}"
               f"{audit_columns(entry)}")


def frames_timed(entry: Entry) -> str:
    whole = entry.scene.timed_frames or entry.scene.frames
    return f"{entry.frames} of {whole}" if entry.frames < whole else str(entry.frames)


def figure(value: float) -> str:
    """Two significant digits, with no exponent."""
    return f"{float(f'{value:.2g}'):,.12f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    return "0" if share < 1e-8 else f"{figure(100 * share)}%"


def peer_faults(peer: Entry, ours: Entry) -> Iterator[str]:
    found = peer.findings
    if found is None:
        return
    if found.escapes:
        yield f"lets {found.escapes:,} escape"
    drift = energy_drift(peer, found)
    # Under gravity the audit's sum is that which collsim's integrator keeps, and not a peer's.
    if not peer.scene.has_gravity and abs(drift) >= NOTABLE_DRIFT:
        yield f"{'gains' if drift > 0 else 'loses'} {percent(abs(drift))} in energy"
    if peer.scene.jointed and ours.findings:
        yield (f"stretches by {percent(found.stretch)}, "
               f"to collsim's {percent(ours.findings.stretch)}")


def markdown_row(ours: Entry, peers: Sequence[Entry]) -> str:
    def named(peer: Entry) -> str:
        """In 2D the table has only one peer."""
        return "" if "chipmunk" in peer.scene.peers else f"{PEER_NAMES[peer.engine]} "

    faults = [(peer, " and ".join(peer_faults(peer, ours))) for peer in peers]
    cells = [
        f"`{ours.scene.name}`" + (", where collsim may sleep" if ours.scene.may_sleep else ""),
        f"{ours.bodies:,}",
        frames_timed(ours),
        figure(1000 * ours.frame_seconds),
        f"{ours.megabytes:.0f}",
        ", ".join(named(peer) + figure(peer.frame_seconds / ours.frame_seconds) for peer in peers),
        ", ".join(percent(entry.findings.overlap) for entry in (ours, *peers) if entry.findings),
        "; ".join(named(peer) + text for peer, text in faults if text),
    ]
    return f"| {' | '.join(cells)} |"


def markdown_table(entries: Sequence[Entry]) -> Iterator[str]:
    heads = ("scene", "bodies", "frames timed", "collsim, ms a frame", "peak MB", "speed",
             "worst overlap: collsim, peers", "the peer also")
    yield f"| {' | '.join(heads)} |"
    yield "|" + " --- |" * len(heads)
    for ours in entries:
        if ours.engine == "collsim":
            yield markdown_row(ours, [entry for entry in entries
                                      if entry.scene is ours.scene and entry is not ours])
