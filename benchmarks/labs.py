"""How well Q-learning does in the Crawler and Snake labs, over many seeds of each page's defaults."""

from qcade.agents.estimates import estimate_mean, estimate_rate
from qcade.server.lab import crawler, snake

CRAWLER_SEEDS, SNAKE_SEEDS = 500, 20


def ask(lab, question, **asked):
    shape, answer = lab.LAB.questions[question]
    return answer(shape.model_validate(asked))


def mean(values):
    estimate = estimate_mean(values)
    return f"{estimate.value:.3f} ± {estimate.ci95[1] - estimate.value:.3f}"


def measure_crawler(moves):
    walks = [ask(crawler, "walk", stints=[{"moves": str(moves)}], seed=seed) for seed in range(CRAWLER_SEEDS)]
    speeds = [walk["gait"]["speed"] for walk in walks]
    reached = sum(speed >= 0.95 * walks[0]["best"]["speed"] for speed in speeds)
    low, high = estimate_rate(reached, CRAWLER_SEEDS).ci95
    pace = mean([walk["curve"]["paces"][-1] for walk in walks])
    print(
        f"crawler, {moves:,} moves: gait {mean(speeds)}, pace {pace}, "
        f"{reached} of {CRAWLER_SEEDS} at 95% of the best ({low:.1%} to {high:.1%})"
    )


def measure_snake(board, moves):
    for place, sees in enumerate(("board", "nearby")):
        runs = [
            ask(snake, "compare", board=board, sees=sees, moves=moves, seed=n) for n in range(SNAKE_SEEDS)
        ]
        worth = mean([run["worth"]["learner"] for run in runs])
        error, agreement = (
            mean([run["curves"][place][key][-1] for run in runs]) for key in ("errors", "agreement")
        )
        print(
            f"snake {board}, sees {sees}, {moves:,} moves: error {error}, best moves {agreement}, "
            f"worth {worth} of {runs[0]['worth']['planner']:.1f}"
        )


if __name__ == "__main__":
    for moves in (5000, 10_000, 20_000):
        measure_crawler(moves)
    for board in snake.BOARDS:
        for moves in (10_000, 200_000):
            measure_snake(board, moves)
