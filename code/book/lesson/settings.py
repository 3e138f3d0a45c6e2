"""Everything about the lesson's analyses that is chosen rather than computed."""

from fractions import Fraction

# Clusters. A label is a position in this table: rising mean commute direction.
CLUSTERS = {"residential": "주거", "mixed": "혼합", "downtown": "번화·대학가", "business": "업무"}
CLUSTER_NAMES = tuple(CLUSTERS.values())
K = len(CLUSTERS)
KMEANS_SEED = 0
KMEANS_STARTS = 10
SEEDS_TRIED = 50
K_TRIED = range(2, 7)
COMMUTE_HOURS = range(7, 10)

# Random groups, and the numbers of groups at which their splitting is shown before the last, one station a group.
RANDOM_SEED = 1
SPLIT_STEPS = (K, 8, 12, 24, 48, 96)
SPLIT_EXAMPLE = 24

# Half samples
HALVES_SEED = 0
SHOWN_RUNS = 5
RUNS = 300
HIGH_ARI = 0.9  # the bar of the prediction about the shown runs
EXTREME_SHARE = 0.1  # of the runs, at each end
SHAKY = 0.2  # a station that moves in this share of the runs, or more
CUT_REACH = 12  # places along the band
CARDS = 10
STARS = (0.5, 0.7, 0.85)  # rank correlations
TIGHTEST = 10
TIGHTEST_PRINTED = 6  # by the students' code
PAPER_STATIONS = 6

TREE_MERGES = 12  # the last ones, drawn in the dendrogram

# Where the text turns a number into a word
WEAK_CORRELATION = 0.3  # a correlation nearer to 0 than this is "weak"
LITTLE_EXPLAINED = 0.2  # an R² below this explains "little"
CONCENTRATED = 1.5  # wobble "gathers" in stations whose share of it is this many times their share of the stations
NEAR_ZERO_ARI = 0.05
CLEAR_WEEKEND_GAP = 0.05  # two median weekend ratios this far apart are told apart

# Rules
SPLIT_MONTH = "2011-06"  # the first month of the second period
MIN_SUPPORT = Fraction(5, 1000)
MIN_CONFIDENCE = Fraction(1, 10)
TOP_RULES = 6
