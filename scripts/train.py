"""Fits the direction check's two linear models to the model-written examples in benchmarks/data.

uv run --with scikit-learn scripts/train.py

Run it after changing the examples or the cues, since what the cues find is part of the input.
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from pr_steward.direction import learned, policy_reader, stances
from pr_steward.direction.case import Document
from pr_steward.direction.sentences import spoken

DATA = Path(__file__).resolve().parent.parent / "benchmarks" / "data"


def train(model: str, examples: str, features_of: Callable[[str], learned.Features]) -> None:
    rows = [line.split("\t") for line in (DATA / examples).read_text("utf-8").splitlines()]
    found = [(label, features) for label, text in rows if (features := features_of(text))]
    seen = Counter(name for _, features in found for name in features)
    repeated = [{name: value for name, value in features.items() if seen[name] > 1} for _, features in found]
    inputs = (vectorizer := DictVectorizer()).fit_transform(repeated)
    fitted = LogisticRegression(C=3, max_iter=1000).fit(inputs, [label for label, _ in found])
    weights = [(learned.BIAS, fitted.intercept_), *zip(vectorizer.feature_names_, fitted.coef_.T, strict=True)]
    lines = [["feature", *fitted.classes_], *([name, *(f"{each:.2f}" for each in row)] for name, row in weights)]
    (learned.FOLDER / f"{model}.tsv").write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
    print(f"{model}: {len(weights)} weights from {len(found)} of {len(rows)} examples")


if __name__ == "__main__":
    train("stance", "train-comments.tsv", lambda text: stances.features_of(spoken(text)))
    train("policy", "train-policies.tsv", lambda text: policy_reader.features_of(Document("CONTRIBUTING.md", text)))
