"""A small scheme of two levels."""

EXAMPLES = [
    ("投手が完封して試合に勝った", "スポーツ/野球"),
    ("打者が本塁打を放ち、投手を助けた", "スポーツ/野球"),
    ("後半にゴールを決めて試合に勝った", "スポーツ/サッカー"),
    ("キーパーがシュートを止めてゴールを守った", "スポーツ/サッカー"),
    ("玉ねぎを炒めて醤油で煮る", "料理/和食"),
    ("だしと醤油で大根を煮る", "料理/和食"),
    ("生地をこねてオーブンで焼く", "料理/パン"),
    ("酵母で生地を発酵させて焼く", "料理/パン"),
]
METHODS = ("linear", "frequency", "retrieval")
BASEBALL = "先発の投手は七回まで好投し、四番の打者が本塁打を放った。監督は投手の制球をほめ、次の登板にも期待を寄せた。"
COOKING = "大根と玉ねぎを切り、だしと醤油と砂糖で煮る。材料は二人分で、弱火でゆっくり煮ると味がよくしみて美味しい。"
ENGLISH = "The pitcher threw seven innings, and the fourth batter hit a home run to win the game for the visitors. " * 2


def page(text, title="お知らせ", outside=""):
    return f"<html><title>{title}</title><body><nav>{outside}</nav><article><p>{text * 3}</p></article></body></html>"
