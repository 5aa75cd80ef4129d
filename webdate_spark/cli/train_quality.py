"""`webdate train quality`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from webdate_spark.quality import Judge
from webdate_spark.quality.model import KIND, QualityModel
from webdate_spark.training.quality.examples import extra_examples, grouped_pages, labelled_examples
from webdate_spark.training.quality.fit import fit_groups, fit_pages
from webdate_spark.training.quality.priors import prior_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--corpus", type=Path, required=True, help="holds page_topics.parquet and page_groups.parquet")
    parser.add_argument("--output", type=Path, required=True, help="the model is written to its folder `quality`")
    parser.add_argument("--no-groups", action="store_true", help="keep the shipped group weights; needs no Spark")


def run(arguments: Namespace) -> int:
    corpus = arguments.corpus
    examples = labelled_examples(corpus)
    model = fit_pages(prior_model(), examples + extra_examples(corpus))
    print(f"fitted the classes and usefulness to {len(examples):,} labelled pages")
    if arguments.no_groups:
        shipped = QualityModel.load()
        model = QualityModel(model.classes, model.usefulness, shipped.top, shipped.member)
    else:
        from webdate_spark.spark.groups_trial import factor_rows
        from webdate_spark.spark.session import start_session

        staged, labels = grouped_pages(corpus, Judge(model=model))
        model = fit_groups(model, factor_rows(start_session(), staged, model), labels)
        print(f"fitted top pages and members to {len(labels):,} labelled pages")
    folder = arguments.output.resolve() / KIND
    model.save(folder)
    print(f'Use it with these settings:\n[quality]\nmodel = "{folder}"')
    return 0
