# Each word that the engine prints for a reader, in Korean. A {field} is filled in.

# In every output
draft: 초안 — 아직 확정되지 않은 판입니다. 나누어 주지 마세요.
period: "{period} 자료"
edition: 판 번호 {fingerprint}
figure: 그림
table: 표
blank: (빈칸)
failed: (확인 필요)
withheld: 모범 답안은 이 판에 싣지 않았습니다. 선생님과 함께 확인하세요.
blank-word: "빈칸에 들어갈 이름:"
rubric: 채점 기준
recall-on-paper: 예측 돌아보기
office-font: 맑은 고딕

# A claim's test in words. A `function.` is one that a test may call
verdict.holds: 조건이 참이므로 이 말은 자료와 맞습니다.
verdict.fails: 조건이 거짓이므로 이 말은 자료와 맞지 않습니다.
verdict.first: "조건이 참이어서 이렇게 썼습니다. 거짓일 때 쓰는 말: “{other}”"
verdict.second: "조건이 거짓이어서 이렇게 썼습니다. 참일 때 쓰는 말: “{other}”"
grounds.and: 아래가 모두 참인가
grounds.or: 아래 가운데 하나라도 참인가
grounds.not: 아래가 거짓인가
grounds.all: 모든 항목에서 참인가
grounds.any: 한 항목에서라도 참인가
grounds.threshold: 지은이가 정한 기준
grounds.unnamed: "뜻을 적지 않은 값({code})"
function.abs: 절댓값
function.min: 최솟값
function.max: 최댓값
function.sum: 합
function.mean: 평균
function.median: 중앙값
function.len: 개수
function.round: 반올림
function.idxmin: 가장 작은 쪽
function.idxmax: 가장 큰 쪽

# The comments in a marked proof
proof.changed: "고칠 곳: {printed} → {right}"
proof.not-found: "찾지 못함: {right}. 원고의 문장: {sentence}"
proof.extra: "원고에 없는 수: {printed}"

# A block's default title, and a task's by its `level=`
block.objectives: 학습 목표
block.principle: 기억할 것
block.aside-note: 덧붙임
block.predict: 먼저 예측
block.recall: 내가 적은 예측
block.checkpoint: 체크포인트
block.mission: 미션
block.task: 과제
block.runnable: 코드
block.sentence: 문장 완성
block.scorecard: 성적표
block.exercise: 손으로 해 보기
block.question: 확인 문제
block.simulator: 시뮬레이터
block.failures: 통과하지 못한 검사
level.basic: 기본
level.challenge: 도전
level.inquiry: 탐구

# References. `quartos` are the words that Quarto puts before these numbers, which are replaced
reference.chapter: "{number}장"
reference.section: "{number}절"
reference.appendix: "부록\u00a0{number}"
reference.quartos: 섹션 장 부록 Appendix

# With authors' names: what pandoc writes, and what is printed instead
cite.pandocs-and: 와/과
cite.and: "&"
cite.pandocs-others: 기타
cite.others: 외

# Who a student is
who.class: 반
who.number: 번호
who.name: 이름
who.in-class: "{number}반"
who.numbered: "{number}번"
who.nameless: 이름 없음

# The printed book, and review.pdf
print.contents: 차례
print.recomputed: 이 책의 수치와 그림은 책을 만들 때마다 자료에서 다시 계산합니다.
print.for-review: 검토용
print.in-formula: "식에 든 값:"
print.values: 값 찾아보기
print.values-help: 값 옆의 네모 안 번호를 여기서 찾습니다. 쪽은 이 검토용 판의 쪽입니다. 쪽이 ‘–’인 값은 그림의 대체 글이나 활동지, 웹 판에만 쓰였거나 검산에만 쓰였습니다.
print.claims: 주장 찾아보기
print.claims-help: 밑줄 친 말은 아래 조건으로 검사했습니다. 쪽이 ‘–’인 말은 그림의 대체 글이나 활동지, 웹 판에만 있습니다.
print.mark: 표시
print.wording: 말
print.page: 쪽

# Terms of the ledger: in review.pdf, numbers.xlsx and the site's review switch
term.key: 키
term.value: 값
term.shown: 표시 값
term.full: 전체 값
term.meaning: 뜻
term.kind: 종류
term.claim: 주장
term.verdict: 판정
term.test: 조건의 코드
term.grounds: 조건

# A formula in words, for its alt text. `tex.NAME` is what \NAME reads as
spoken.fraction: ({above}) 나누기 ({below})
spoken.binomial: "{all} 가운데 {some}를 고르는 수"
tex.times: " 곱하기 "
tex.cdot: " 곱하기 "
tex.div: " 나누기 "
tex.max: 최댓값
tex.min: 최솟값
tex.sum: " 합 "
tex.cap: " 교집합 "
tex.cup: " 합집합 "
tex.to: " 이면 "
tex.rightarrow: " 이면 "
tex.approx: " 약 "
tex.rho: " 로 "
tex.sqrt: " 제곱근 "

# Handouts
sheet.student: 학생 활동지
sheet.teacher: 교사용
sheet.teacher-only: 교사용 — 학생에게 나누어 주지 마세요
sheet.notes: 메모
sheet.answers: 모범 답안과 채점 기준
sheet.guidance: 수업 안내
notebook.how-to: 칸을 위에서부터 차례로 실행하세요(Shift+Enter). 코드의 `{blank}`는 직접 채울 빈칸입니다. 글 칸은 두 번 누르면 답을 적을 수 있습니다. 자료는 이 파일 안에 들어 있습니다.
notebook.unpack: "자료 풀기: 고치지 말고 맨 먼저 한 번 실행하세요"
notebook.unpack-where: 내 파일을 덮어쓰지 않도록 빈 폴더에 풉니다
notebook.answer: "내 답:"
in-book.fig: 책의 그림
in-book.tbl: 책의 표
in-book.sec: 책의 해당 절
in-book.eq: 책의 식
in-book.lst: 책의 코드
download.book.pdf: 책 전체 (PDF)
download.book.docx: 책 전체 (Word)
download.student.pdf: 학생 활동지 (PDF)
download.student.docx: 학생 활동지 (Word·한글)
download.lesson.ipynb: 미션 노트북 (Jupyter·Colab)

# numbers.xlsx
ledger.numbers: 숫자
ledger.claims: 주장
ledger.constants: 상수
ledger.source: 계산한 곳
ledger.used: 쓰인 곳
ledger.written: 적힌 곳
ledger.why: 까닭이나 뜻
ledger.context: 그 줄이나 키
ledger.number: 계산한 수
ledger.name: 자료에서 온 이름
ledger.setting: 정한 값
ledger.constant: 선언한 상수
ledger.term: 이 책의 용어
ledger.notation: 낱말이나 기호의 일부
ledger.unclaimed: 검사하지 않은 문장
ledger.sentence: 결론처럼 읽히지만 조건이 달리지 않은 문장
ledger.true: 참
ledger.false: 거짓
ledger.yes: 예
ledger.no: 아니요
ledger.checked: 확인
ledger.checked-by: 확인한 사람
ledger.checked-on: 확인한 날
ledger.note: 메모
ledger.right: 맞음
ledger.wrong: 틀림
ledger.pending: 보류

# The workbook that `collect` writes
collect.answers: 답안
collect.revised: 고친 답
collect.code: 고친 코드
collect.duplicates: 중복 파일
collect.findings: 살필 파일
collect.finding: 살필 점
collect.detail: 설명
collect.saved: 저장한 때
collect.edition: 판 번호
collect.file: 파일
finding.damaged: 읽지 못함
finding.another book: 다른 책
finding.another edition: 다른 판
finding.duplicate: 중복
finding.same number: 같은 번호
finding.no name: 이름 없음
finding.too long: 너무 긴 답

# The site: reading
site.close: 닫기
site.zoom: 크게 보기
site.unzoom: 화면에 맞추기
site.skip: 본문으로 건너뛰기

# The site: answering
answer.model: 모범 답안
answer.reveal: 스스로 해 본 뒤 답 보기
answer.lock: 예측 확정
answer.submit: 제출
answer.cannot-save: 이 브라우저에는 저장할 수 없습니다. 떠나기 전에 ‘내 답안’에서 파일로 저장하세요.
answer.saving: 적는 대로 저장됩니다.
answer.locked: 예측을 확정했습니다.
answer.submitted: 제출했습니다. 고쳐 써도 처음 제출한 답은 그대로 남습니다.
answer.first: 처음 제출한 답
answer.choose: 먼저 하나를 고르세요.
answer.write: 먼저 내 답을 적으세요.
answer.blanks-left: 빈칸이 {count}곳 남았습니다. 이대로 내려면 한 번 더 누르세요.
answer.go-predict: 예측하러 가기
answer.no-prediction: 아직 적은 예측이 없습니다.
answer.blank: 빈칸 {number}
answer.filled: "{lead} 〔{text}〕"
answer.ticked: 확인함
answer.tick: 확인했습니다
answer.mine: "{title}: 내 답"

# The site: a student's records and hand-in file
desk.title: 내 답안
desk.count: 답 {count}개
desk.resume: "이어서 하기: {record}"
desk.whose: 누구의 답안으로 시작할까요?
desk.why-hidden: 탭을 새로 열거나 한동안 쓰지 않으면 답안을 가려 둡니다. 지워진 것은 없습니다.
desk.how-to-choose: 쓰던 답안이 있으면 아래에서 골라 이어서 하세요. 맨 위가 가장 최근 것입니다. 내 것이 없으면 새로 시작하세요.
desk.start: 새로 시작
desk.progress: "{all}곳 가운데 {done}곳에 답했습니다."
desk.remaining: 남은 곳 보기
desk.other-edition: 다른 판({edition})에서 시작한 답안입니다. 지금 보이는 숫자와 다를 수 있습니다.
desk.nothing-to-save: 적은 답이 없어 파일을 만들지 않았습니다. 쓰던 답안이 있으면 먼저 열거나 불러오세요.
desk.saved: 내려받기 폴더에서 {file} 파일을 찾아 선생님께 내세요.
desk.loaded: "{file} 파일의 답안을 불러왔습니다."
desk.kept: 열려 있던 답안은 아래 목록에 남아 있습니다.
desk.started: 새 답안으로 시작합니다. 앞의 답안은 아래 목록에 남아 있습니다.
desk.confirm-erase: 지금 열린 답안을 이 브라우저에서 지웁니다. 파일로 저장하지 않은 답은 되살릴 수 없습니다.
desk.erased: 답안을 지웠습니다.
desk.cannot-save: 이 브라우저에는 저장할 수 없습니다. 이 쪽을 떠나기 전에 파일로 저장하세요.
desk.save: 답안 파일 저장
desk.load: 답안 파일 불러오기
desk.private: 답은 이 브라우저에만 저장되며, 저절로 어디에도 보내지지 않습니다.
desk.shared: 여럿이 쓰는 컴퓨터라면
desk.next-student: 새 학생으로 시작
desk.erase: 내 답안 지우기
desk.own-device: 나만 쓰는 기기입니다 (누구인지 묻지 않기)
desk.resumed: 답안을 이어서 씁니다.
desk.reminder: 제출한 답도 아직 이 브라우저에만 있습니다. 선생님께 내려면 파일로 저장해 직접 전하세요.
desk.hand-in: 선생님께 낼 파일 만들기
desk.file-name: 답안
desk.damaged: 답안 파일이 아니거나 내용이 손상되었습니다.
desk.other-format: 이 사이트가 읽지 못하는 형식의 답안 파일입니다.
desk.other-book: 다른 책({title})의 답안 파일입니다.

# The site: running code
code.label: "{title}: 파이썬 코드"
code.run: 실행
code.stop: 멈춤
code.reset: 처음 코드로
code.undo: 고친 코드 되살리기
code.busy: 진행 중
code.output: 실행 결과
code.built: 책에 실린 결과
code.unavailable: 파이썬을 불러오지 못했습니다. 인터넷 연결이나 학교의 설정을 확인하세요. 대신 책에 실린 결과를 보여 줍니다.
code.crashed: 파이썬이 멈췄습니다. 메모리를 너무 많이 쓰는 코드가 아닌지 보고 다시 실행하세요.
code.stopped: 실행을 멈췄습니다.
code.running: 실행하고 있습니다…
code.downloaded: "{amount} MB 받음"
code.hint: 도움말
code.default-hint: 빈칸에 넣은 말을 다시 살펴보세요.
code.fill-first: 먼저 빈칸({blank})을 채우세요.
code.loading: 파이썬을 준비하고 있습니다. 처음에는 시간이 걸립니다…
code.error: 오류가 났습니다. 아래 설명의 마지막 줄부터 읽어 보세요.
code.same: 실행을 마쳤습니다. 책에 실린 결과와 같습니다.
code.different: 실행을 마쳤습니다. 책에 실린 결과와 다릅니다.
code.file: 내 코드
code.cut: … 출력이 너무 길어 여기까지만 보입니다.

# The site: the review switch
review.switch: 검토
review.figure-code: 그림의 코드
review.figure-data: 그린 값 (CSV)
review.number: 자료에서 계산한 수
review.name: 자료에서 나온 이름
review.setting: 지은이가 정한 설정
review.missing: 검토 자료를 찾지 못했습니다. 쪽을 새로 고친 뒤 다시 눌러 보세요.
review.code: 계산한 코드
review.related: 관련된 코드 ({count})
review.data: 읽은 자료
review.no-data: 읽은 자료 파일이 없습니다.
review.uses: 나오는 곳 ({count})
review.on-paper: 인쇄물에만
review.in-alt: 그림의 대체 글
review.place: 위치
review.in-formula: 수식에 든 값
review.label: 이름
