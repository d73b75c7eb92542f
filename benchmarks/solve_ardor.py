"""Standard Ardor, solved and certified, beside Storm only building the same model."""

import tempfile
from pathlib import Path

import rudis
from benchmarks import prism
from benchmarks.timing import Measured, afresh, measure, our_solve, print_table, verdict


def storm_build(text: str) -> Measured:
    import stormpy

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ardor.prism")
        path.write_text(text)
        program = stormpy.parse_prism_program(str(path))
    return measure(lambda: stormpy.build_model(program).nr_states)


def main() -> None:
    ours = afresh(our_solve, "ardor", {}, runs=5)
    peer = afresh(storm_build, prism.model(rudis.load_game("ardor").settings))
    states, value, gap = ours.result
    print_table(
        ("work", "states", "CPU seconds", "peak MB"),
        ("Rudis: solve and certify", f"{states:,}", f"{ours.seconds:.2f}", f"{ours.megabytes:.0f}"),
        ("Storm: build only", f"{peer.result:,}", f"{peer.seconds:.2f}", f"{peer.megabytes:.0f}"),
    )
    ratio = peer.seconds / ours.seconds
    print(f"Value {value:.7f}, exploitability {gap:.1e}")
    verdict(f"15 times faster than the build ({ratio:.1f})", ratio >= 15)
    verdict("under 400 MB", ours.megabytes < 400)


if __name__ == "__main__":
    main()
