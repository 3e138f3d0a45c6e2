"""What `by=` takes in more than one place: each item's word in its key, and its name in its meaning."""

SCORES = {"rand": "짝 판정 일치율", "ari": "ARI"}
ENDS = {"min": "최솟값", "max": "최댓값"}
EXTREMES = {"highest": "가장 높은", "lowest": "가장 낮은"}
VERDICTS = {"total": "모든", "together": "둘 다 같이 둔", "apart": "둘 다 따로 둔", "disagree": "판정이 엇갈린"}
SIDES = {"a": "조건", "b": "결과"}
PERIODS = {"first": "앞 기간", "second": "뒤 기간"}
