# Patterns are regular expressions over lower-case words with single spaces. The first that fits wins.
# `not_after` must not end the words before a cue, and `not_before` must not start those after it.
# Arg2 follows the cue. `precision` is the kind's on the tuning set of benchmarks/phrasal.py.
kinds:
  reason:
    form: preposition
    sense: Contingency.Cause.Reason
    precision: 0.82
    cues:
      - match: because of|(on|upon) account of|by (virtue|reason) of|for (fear|reasons) of
        not_before: course
      - match: as (a|the) (\w+ )?(result|consequence) of|in consequence of
        not_after: rather than
      - match: (due|owing)( \w+ly| either| in( \w+)? part)? to
        not_after: (respect|credit|thanks|money|amount|sum|payment|bill|balance|honou?r)s?( is| are)?
        not_before: >-
          be|arrive|start|begin|come|go|leave|take|end|expire|open|close|meet|appear|make|have|do
          |get|speak|land|depart|finish|retire|resume|give|hold|become|receive|announce|publish|ship
          |reopen|restart|run|launch|return|visit|play|face|vote|report|release|pay|rise|stand|me|him|us
          |\w+(?<!ing)(?<!ly)(?<!all)(?<!just)(?<!both) (the|a|an|its|his|her|their|next|tomorrow)
      - match: thanks( \w+ly| in( \w+)? part)? to
        not_after: many|special|big|huge|my|our|his|her|their|of|gives?|gave|giving|say|said|a
        not_before: everyone|everybody|all of you|you|god|goodness|(\S+ ){1,5}for (\w+ing|the|your|his|her|their)
      - match: in (the )?light of|in view of|in response to|in the wake of
        not_after: came|comes?|coming|was|were|(regard|appear|see|view)\w*( \S+){0,3}
  concession:
    form: preposition
    sense: Comparison.Concession.Arg1-as-denier
    precision: 0.88
    cues:
      - match: despite|in spite of|notwithstanding|regardless of|irrespective of
  origin:
    form: predicate
    sense: Contingency.Cause.Reason
    precision: 0.82
    cues:
      - match: >-
          (caused|triggered|induced|provoked|sparked|spurred|prompted|precipitated|fuell?ed
          |brought (about|on))( \w+ly| in part| at \d\S*( utc)?)? by
        form: passive
      - match: (driven|explained|accounted for)( \w+ly| in part)? by
        form: passive
        not_before: (\w+ ){0,2}(man|woman|driver|teacher|author)|me|him|her|them|mrs?
      - match: (result(s|ed|ing)?|stem(s|med|ming)?|aris(e|es|en|ing)|arose)( \w+ly| in part)? from
        not_after: &adjectives better|best|good|great|similar|same|positive|negative|preliminary|previous
        not_before: (the|his|her|their|my) (floor|bed|chair|seat|table|ground|knees)
        verbal: true
      - match: (attributed|attributable|ascribed|traced( back)?)( \w+ly| in part)? to|blamed on
        not_after: (quote|story|stories|words|works?|remarks?|saying|poem|painting)( \w+)?
      - match: (die|dies|died|dying) (of|from)
        verbal: true
        is_in_arg1: true
      - match: attribut(e|es|ed|ing)|ascrib(e|es|ed|ing)|traced
        form: ascription
        then: to
        not_before: \w+ (quote|words|story)
      - match: blam(e|es|ed|ing)
        form: ascription
        then: "on"
      - match: (results?|consequences?|by-?products?|effects?) of
        form: complement
      - match: (result|consequence) of|(?<=one of the )(results|consequences|effects) of
        form: noun
  outcome:
    form: predicate
    sense: Contingency.Cause.Result
    precision: 0.81
    cues:
      - match: >-
          result(s|ed|ing)?( \w+ly)? in|(gives?|gave|given|giving) rise to|(brings?|brought|bringing) about
        not_before: terms of
        not_after: *adjectives
        verbal: true
      - match: (leads?|led|leading)( \w+ly)? to|led up to
        verbal: true
        not_after: >-
          (\w*(road|path|door|stair|(?<!path)way|pipe)|staircase|trail|track|street|lane|passage|corridor
          |avenue|gate|tunnel|bridge|ladder|steps)s?( which| that)?
        not_before: (the|a|his|her|their) (\w+ )?(door|room|house|lake|sea|river|garden|street|gate)
      - match: (leads?|led|leading)(?=( \S+){1,4} to (?!(the|his|her|their|its|my|our|your|where|this)\b))
        verbal: true
        transitive: true
        not_before: the way
      - match: contribut(e|es|ed|ing)( \w+ly)? to
        verbal: true
        not_after: (i|we|you|he|she|they|people|who|to)( \w+)?
        not_before: (\S+ ){0,2}(open|projects?|funds?|plans?|accounts?|community)
      - match: >-
          caus(e|es|ed|ing)|trigger(s|ed|ing)?|provok(e|es|ed|ing)|induc(e|es|ed)|spark(s|ed|ing)
          |((?<=would )|(?<=could )|(?<=will )|(?<=can ))spark
          |prompt(ed|ing)|(?<=that )prompts|fuell?(ed|ing)|forc(es|ed|ing)(?=( \S+){1,6} to )
        verbal: true
        transitive: true
        not_before: (\w+ )?way|\w+sel(f|ves)|(me|him|you|us)( \w+ly)?( ,|$)
        not_after: (of|to|in|for|by) (this|these)|good|root
      - match: blamed for|to blame for
      - match: responsible for
        # These speak of duties.
        not_after: (i|we|you|he|she|they|who|those|\w+(ers?|ors?|ment|als?|cy|cies)|teams?|staff)( \S+){0,2}
        not_before: (\w+ly )?\w+ing|(\S+ ){0,2}\w*(management|operations?|development|work|oversight|sion|tation)
      - match: account(ed)? for(?= (the|this|these|such) )
        verbal: true
        # These speak of shares, or of allowing for something.
        not_before: (\S+ ){1,2}(majority|bulk|remaining|remainder|largest|rest|fact|factors?|\d\S*)
        not_after: (i|we|you|he|she|they|must|should|(model|method|report|analys)\w*)( \w+)?
      - match: explains?(?= the )
        verbal: true
        not_after: (?!(this|that|which|may|might|could|would|helps?|\w+ly)$)\S+
      - match: blam(e|es|ed|ing)
        form: ascription
        then: for
      - match: (root )?causes? of|reasons? (for|behind)|triggers? (of|for)
        form: noun
      - match: ((?<=significant )|(?<=important )|(?<=major )|(?<=another )|(?<=key ))contributors? to
        form: noun
      - match: (root )?cause(?= (is|was|turned|appears|seems) )
        form: noun
        not_after: good|just|lost|noble|worthy|our|my|his|her|their|your
