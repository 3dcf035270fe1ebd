"""Can a judge name the toys? `draw` makes numbered sheets with no names, and `score` marks the judge's answers.

Each round shows one random instance of every category, and all rounds are shuffled together. The judge gets the
sheets and `names.txt`, and writes a line such as `17 mug` for each picture.
"""

import argparse
from collections import Counter
from pathlib import Path

from lsme_env.gallery import contact_sheet
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.toys.catalogue import N_INSTANCES, Toys

ROUNDS, ON_A_SHEET = 3, 25


def line_up(seed: int) -> list[tuple[str, int]]:
    """(category, instance) pairs, by number less one."""
    stream = Stream("naming") / seed
    toys = [
        (name, i) for name in sorted(Toys().categories) for i in (stream / name).distinct(ROUNDS, N_INSTANCES)
    ]
    return [toys[index] for index in stream.distinct(len(toys), len(toys))]


def draw(toys: list[tuple[str, int]], folder: Path) -> None:
    folder.mkdir(parents=True)
    (folder / "names.txt").write_text("\n".join(sorted(Toys().categories)))
    for start in range(0, len(toys), ON_A_SHEET):
        some = toys[start : start + ON_A_SHEET]
        numbers = [str(start + 1 + index) for index in range(len(some))]
        contact_sheet(Toys(), some, numbers).save(folder / f"{start + 1:03}.png")


def score(toys: list[tuple[str, int]], answers: Path) -> None:
    said = dict(line.lower().split() for line in answers.read_text().splitlines() if line.strip())
    right: Counter[str] = Counter()
    for number, (category, instance) in enumerate(toys, start=1):
        right[category] += said.get(str(number)) == category
        if said.get(str(number)) != category:
            print(f"{Toys().instance_name(category, instance)} was called {said.get(str(number))}")
    print(f"Pictures named: {right.total()} of {len(toys)}")
    for name, least in (("most", ROUNDS // 2 + 1), ("all", ROUNDS)):
        print(
            f"Categories named in {name} pictures: {sum(n >= least for n in right.values())} of {len(right)}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("draw", "score"))
    parser.add_argument("path", type=Path, help="a new folder for the sheets, or the file of answers")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    (draw if arguments.job == "draw" else score)(line_up(arguments.seed), arguments.path)


if __name__ == "__main__":
    main()
