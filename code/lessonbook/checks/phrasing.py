"""How a sentence says more, less, up or down. The patterns are for `Sentence.marked`.

They say `\\w` for Hangul, whose range is slow to compile.
"""

from lessonbook.ledger.sentences import OPEN

_ENDING = "(?=[습았었고다으은게지아어음네죠겠])"
_MORE = (
    f"[크큰큽커컸클]|[높많넓좋깊]{_ENDING}|길[고었어다게지]|깁니|[긴빠]\\b|빠[르른릅]|빨[라랐]|무[겁거]|강[하한합했해]"
)
_LESS = f"[작낮적짧좁]{_ENDING}|느[리린립렸려]|가[볍벼]|약[하한합했해]|나[쁘쁜쁩빴빠]"
COMPARATIVE = rf"(?:(?<!\w)(?:{_MORE}|{_LESS})|앞[서섭섰]|뒤[지집졌])"
_SUBJECT_MOVES = r"(?<!\w)(?<![을를] )"  # and not 결론을 내립니다
UP = (
    f"{_SUBJECT_MOVES}(?:올[랐라]|오[릅르]|오른(?![쪽손편])|늘[었고]|늘어(?![놓서선섰])|늡니|증가|상승|향상[되됐됩]"
    "|(?:커|[높많]아)[졌집져지진]|뛰었|뜁니)"
)
DOWN = (
    f"{_SUBJECT_MOVES}(?:내[렸려립리](?!받|다보)|줄[었어고]|(?<![여려어아해와워쳐겨춰] )줍니|감소|하락"
    "|(?:떨어|적어|[작낮]아)[졌집져지진])"
)
EXCEEDS = r"(?<!\w)(?:넘(?=[습었고다지]|어(?![가간갑갔]))|웃[돌돕]|밑[돌돕]|못 미[치칩쳤])"
# What may stand between an amount and its verb.
ADVERBS = f"(?:(?:더|덜|또|다시|크게|조금|약간|훨씬|정도|가량|오히려|다소|많이) )*{OPEN}?(?:(?:더|크게|조금|오히려) )*"
# What a number is counted in. No particle is among these, so that a pattern can ask for one after it.
COUNTERS = "가지|마리|군데|시간|킬로그램|그램|킬로미터|미터|리터|[곳명개장건원점배회일분초년월대권표쌍칸살세종줄번잔톤]"
UNIT = rf"(?: ?(?:[A-Za-z%℃°㎝㎏㎞/]{{1,5}}|퍼센트|포인트|(?:[천만억] ?)?(?:{COUNTERS})|도(?=[로에만씩]| )))?"
NEGATED = r"\w*지[는도가]? ?(?:않|못|말)"
SUPPOSED = r"(?:면|수록|거나|[는은른큰]지|다고|라고|도록)(?!\w)"
NO_STATEMENT = r"(?:\?|세요|시오|봅시다|보자|하라)\W*$"
HEDGE = r"(?<!\w)(?:약|대략|거의|얼추) |쯤|가량|정도|남짓|반올림|≈|\\approx|\b(?:about|roughly|nearly)\b"
