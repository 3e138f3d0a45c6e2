# Words that say which way a conclusion goes, as patterns for the start of a word. Each entry is a pair of opposites.
# A claim must keep its `firm` words, or others of the same side. A `loose` word may come and go, but not turn round.

negation: 덜\b|않|못|아니|아닙|아닌|아님|아닐|아냐|안\b|없|어렵|어려|힘들|힘듭|not\b|no\b|never|none|cannot|neither|hardly|\w+n['’]t\b
denial: 부|불|비|미|무|un|in|im|dis  # as a prefix that a word has gained or lost
pivot: 아니라|아니고|아닌\b|but\b|rather

firm:
  amount:
    - >-
      높|크(?!기[가는를의와도에로]?\b|게)|큰|큽|커|컸|클\b|많(?!이)|늘[어었고리린립렸지]|늡|는다|오[르릅]|오른(?![쪽편손])|올[라랐려리린립렸]|증가|상승|
      넘|웃[돌돕도]|초과|상회|뛰|뜁|치솟|벌어|넓|길[어었고다지]|깁니|긴\b|강[하한합했해함]|우세|앞[서섭섰선]|이[깁긴겼겨]|최[고대]|
      high|larg|bigg?|great|more\b|most\b|increas|ris[ei]|rose|gr[oe]w|above|exceed|long|strong|wide|up\b|outn|maxim
    - >-
      낮|작(?!게|업|용|성|년)|적[은다습어었고지으음네]|줄[어었고지이인입였]|준다|내[려렸리린립림]|떨어|감소|하락|밑[돌돕도]|미만|미달|하회|모자[라란랍]|
      좁|짧|약[하한합했해함]|열세|뒤[지진집졌처]|최[저소]|
      low|small|less\b|least\b|few|decreas|fall|fell|drop|shr[aiu]nk|below|under\b|short|weak|narrow|down\b|minim
  likeness:
    - 같(?!이)|똑같|닮|비슷|유사|일치|동일|들어맞|맞[습다는았고지]|옳|same|similar|alike|equal|agree|match|right\b|correct
    - 다[르른릅름를]|차이가|달[라랐]|어긋|불일치|상이|틀[리린립렸]|differ|unlike|unequal|disagree|wrong|incorrect
  distance:
    - 가[깝까]|near|close
    - 멀|먼\b|멉니|far\b|farther|distant
  frequency:
    - 자주|흔[하한합했해히]|잦|often|common|frequent
    - 드[물문뭅]|가끔|희귀|rare|seldom|uncommon
  verdict:
    - 유지|채택|받아들|수용|인정|accept|keep|kept|confirm
    - 기각|버[리린립렸]|배제|reject|refute
  side:
    - 왼|left\b
    - 오른[쪽편]
  time:
    - 앞(?![서섭섰선])|이전|before|earlier
    - 뒤(?![지진집졌처])|이후|after|later
  sign:
    - 양수|양의|positive
    - 음수|음의|negative
  quality:
    - 좋|괜찮|탄탄|튼튼|우수|good|better|best
    - 나[쁘쁜쁩빴빠]|허술|부실|bad|worse|worst
  speed:
    - 빠[르른릅]|빨[라랐리]|fast|quick
    - 느[리린립렸려]|slow
  weight:
    - 무[겁거]|heav
    - 가[볍벼]|light
  clarity:
    - 뚜렷|분명|명확|또렷|선명|clear
    - 흐[릿리린립]|희미|모호|불분명|unclear
  steadiness:
    - 안정|그대로|머[무뭅문물]|stable|stays?\b
    - 불안정|흔들|바[뀌뀝뀐뀜]|unstable
  spread:
    - 몰[려리린립]|모[여이인입]|집중
    - 흩어|퍼[져지진집]|분산
  joining:
    - 이어[지진집져졌]|맞닿|겹[치친칩쳐쳤]
    - 끊[기긴깁겨어]|갈라|분리
  survival:
    - 남[는습아았]|살아남|remain|surviv
    - 사라|무너|vanish|disappear

loose:
  amount:
    - 더\b|더욱|많이|크게|훨씬|매우|아주|이상|much\b
    - 적게|작게|조금\b|약간|살짝|이하|slightly
  order:
    - 처음|첫|first
    - 마지막|끝|last\b
  height:
    - 천장|꼭대기|위쪽|top\b|ceiling
    - 바닥|아래쪽|bottom|floor
  hour:
    - 아침|오전|morning
    - 저녁|오후|밤|evening|night
  evidence:
    - 뒷받침|편을|증거|근거|support
    - 반증|반박|contradict
  extent:
    - 모두|모든|전부|대부분|대체로|항상|all\b|always|mostly
    - 일부|소수|몇몇|some\b|sometimes
