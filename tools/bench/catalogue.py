"""The scenes, and which engines run each."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Mapping

SCENES = Path(__file__).resolve().parent / "scenes"

PEERS_2D = ("chipmunk", "box2d")
PEERS_3D = ("bullet", "jolt")
ENGINES = ("collsim", *PEERS_2D, *PEERS_3D)


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    peers: tuple[str, ...] = PEERS_2D
    cell: float = 2  # Chipmunk's fastest spatial hash, or 0 where its tree is faster
    timed_frames: int = 0  # if not those of the file
    # The frame at which a peer stops, where a gas would take it long. Never for a pile.
    stops: Mapping[str, int] = field(default_factory=dict)
    may_sleep: bool = False  # it is built at rest, so it has no moving frames to compare
    audited: bool = True  # the audit knows no cylinders, capsules or timelines
    jointed: bool = False

    @property
    def path(self) -> Path:
        return SCENES / f"{self.name}.json"

    @cached_property
    def scenario(self) -> Any:
        return json.loads(self.path.read_text())

    @property
    def frames(self) -> int:
        return int(self.scenario["frames"])

    @property
    def has_gravity(self) -> bool:
        return any(self.scenario.get("gravity", ()))


ALL_SCENES = (
    Scene("gas2d", stops={"box2d": 200}),
    Scene("gas2d-wrapped", peers=(), audited=False),
    Scene("boxes2d", stops={"box2d": 200}),
    Scene("bullets2d", stops={"box2d": 10}),
    Scene("gas3d", peers=PEERS_3D),
    Scene("dense3d", peers=PEERS_3D),
    Scene("pour2d"),
    Scene("pour2d-polygons"),
    Scene("pour3d", peers=PEERS_3D),
    Scene("pile2d"),
    Scene("pile2d-slippery"),
    Scene("gas2d-100k", timed_frames=600, stops={"chipmunk": 60, "box2d": 20}),
    Scene("gas2d-1m", peers=()),
    Scene("pi", peers=()),
    Scene("gas2d-gravity"),
    Scene("radii2d"),
    Scene("tiles2d", cell=0),
    Scene("polygons2d"),
    Scene("sensors2d", cell=0),
    Scene("clumps2d"),
    Scene("heap2d", cell=0),
    Scene("heap2d-polygons", cell=0),
    Scene("heap3d", peers=PEERS_3D),
    Scene("heap-of-cans", peers=(), audited=False),
    Scene("piston", peers=(), audited=False),
    Scene("fountain", peers=(), audited=False),
    Scene("spin-gas2d", cell=3, stops={"box2d": 100}),
    Scene("spin-heap2d", cell=0),
    Scene("spin-pour2d"),
    Scene("spin-pyramid2d", may_sleep=True),
    Scene("spin-drum2d", cell=0.8),
    Scene("spin-gas3d", peers=PEERS_3D),
    Scene("spin-pour3d", peers=PEERS_3D),
    Scene("spin-pour3d-boxes", peers=PEERS_3D),
    Scene("chains", peers=("chipmunk",), cell=0, jointed=True),
    Scene("chain-100", peers=("chipmunk",), cell=0, jointed=True),
    Scene("chain-1000", peers=("chipmunk",), cell=0, jointed=True),
)
SCENE_NAMED = {scene.name: scene for scene in ALL_SCENES}

# The rows of the table in docs/performance.md, which leaves out Box2D 2.4.
TABLE_SCENES = (
    "gas2d", "boxes2d", "gas2d-gravity", "bullets2d", "gas3d", "dense3d",
    "heap2d", "heap2d-polygons", "heap3d",
    "pour2d", "pour2d-polygons", "pour3d", "pile2d", "pile2d-slippery",
    "spin-gas2d", "spin-gas3d", "spin-heap2d", "spin-pour2d", "spin-pour3d", "spin-pyramid2d",
    "spin-drum2d", "chains", "chain-100", "chain-1000",
)
TABLE_PEERS = ("chipmunk", *PEERS_3D)
# The figures beside the table, which need neither a peer nor an audit.
SOLO_SCENES = ("gas2d-wrapped", "gas2d-100k", "gas2d-1m")
