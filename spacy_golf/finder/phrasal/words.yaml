# Word classes, by the letters that classes.py explains.
classes:
  D: a an the this these those my your his her its our their some any each every another such
    several many much more most few both all no
  P: of in on at by for from with without within into onto over under between among through
    throughout during against about across around along toward towards upon via per than like near
    beyond behind below above after before until since as up out off down including except
  T: to gonna wanna gotta
  S: i we he she they you it there
  O: me us him them myself himself herself itself ourselves themselves
  C: and or
  B: but because although though while whereas whilst if unless when whenever nor 'cause despite
  R: which who whom where
  H: that
  W: whose what how why whether whatever
  X: am is are was were has have had do does did can could may might must shall should will would
    's 're 'm 've 'd 'll ca wo
  Y: be been being having
  N: not n't never
  A: also often still just even then thus therefore however hence now already always sometimes
    soon again almost perhaps maybe indeed instead otherwise later ever rather quite too very well
    moreover furthermore nevertheless nonetheless meanwhile first once thereby together e.g i.e
    so yet here either
  n: family supply assembly anomaly italy july monopoly rally ally reply early daily
    thing something nothing anything everything morning evening king spring string
    hundred speed need seed feed bed red
  E: known given taken seen shown done gone written driven drawn grown broken chosen born
    fallen forgotten hidden spoken thrown worn eaten begun risen compared based associated related
names: AM May US IT WHO
pronouns: this these those some many both most
# They are conjunctions where a clause follows.
openers: as after before until since so yet once
not_opening: (as|so) (many|much)|such as|as an? (result|consequence)
# Phrases, by the classes of their words.
idioms:
  AA: [in part, in turn, in fact, at least, of course, kind of, sort of, most likely, for example,
    not only, not just, not least, at all, at most, for instance, in addition, in particular,
    in general, in hindsight, no doubt]
  DDD: [one or more, two or more]
  CAA: [as well as]
  PP: [such as]
past: said made went took came saw knew got gave found thought told became left felt brought began
  kept held wrote stood heard meant met ran paid sat spoke lay led grew lost fell sent built
  understood drew broke spent rose drove bought wore chose sought threw caught dealt won forgot
  fought taught ate sold struck flew hung shook slept sank froze arose fled hid put set cut hit shut
# Past forms that are mostly participles where no object follows: "the files found in the cache".
passives: found used made observed described required needed located involved obtained derived created
  called reported provided produced presented received included identified expressed released held
  built imposed achieved designed placed collected issued published listed contained linked sold
# Verbs that are seldom nouns.
verbs: accept accommodate accompany accomplish accumulate achieve acquire activate adapt add adjust
  admit adopt advise affect afford agree align allocate allow alter analyze anticipate appear apply
  appreciate approve argue arise arrive ask assess assign assist assume assure attach attend attract
  augment avoid become beg begin behave believe belong bind borrow bring build buy calculate carry
  cease characterize choose collect combine come communicate compare compete comply conceive
  concentrate conclude confer confess confirm conform connect consider consist constitute consult
  consume contain continue contribute convey correlate create decide define deliver demonstrate deny
  depend deploy derive describe deserve destroy detect determine develop devote die differ
  differentiate dig diminish disappear disclose discover discuss disrupt distinguish dive earn eat
  elicit eliminate emerge emphasize employ enable encode encourage endure engage enhance enjoy
  ensure enter establish evaluate evolve examine exceed exclude execute exert exhibit exist expand
  expect explain expose extend facilitate fail feel fetch find fix follow forget forgive gather
  generate get give go grow happen hear hire hold identify illustrate imagine implement imply impose
  improve include incorporate indicate induce infer inform inhibit initiate install integrate
  interact interfere interpret introduce invest investigate involve join justify keep kill know
  learn leave let listen lose maintain make manage marry mean mediate meet minimize miss modify
  modulate oblige observe obtain occur operate optimize overcome participate perceive perform
  persist persuade pick please possess predict prefer prepare preserve pretend prevent produce
  promote propose protect prove provide publish pursue raise react read realize receive recognize
  recommend recover reduce refer reflect refuse regulate relate rely remain remember remind remove
  render replace represent require respond restore retain retrieve reveal satisfy save say see seek
  seem sell send serve show sit solve speak specify speculate spend steal stimulate strive submit
  suffer suggest suppose suppress survive sustain take teach tell tend think throw translate try
  undergo understand undertake utilize vary verify wait want wear withdraw write
# They count as verbs only in a clause that has no other.
nouns_or_verbs: accelerate access account act address advance aid answer appeal approach attack
  attempt bear beat benefit blame block boost break burn call capture care cast catch cause change
  charge check claim clear click close comment commit complete compromise compute conduct contact
  control correct cost count cover crash cross deal decline decrease direct display divide doubt
  download draw dream drink drive drop embrace encounter end escape estimate exercise experience
  explore export express extract face fall fancy favor fear fight figure fill finish fit flow fly
  focus force form function fund gain guarantee guess guide handle hang hate help hide highlight
  hope host hurt import increase influence invite judge jump knock label lack last laugh launch lead
  leverage lie lift limit link live load look love map match measure mention monitor move need note
  notice object offer open organize part pass pay permit plan play plug post practice present
  progress promise prompt pull purchase push rank reach recall record regard release repeat report
  request resolve respect result return reverse review ride rise run scale search select settle
  shape share shift ship shoot sign sleep slip slow sort sound spare spin split spoil spread stand
  start stay step stick stop store strike struggle support surprise suspect switch talk touch track
  train transfer travel treat trigger trouble trust turn update use value venture view visit vote
  wake walk waste watch win wish wonder work worry wrap yield
# Verbs that a clause may follow with no "that".
reporting: like say says said think thinks thought believe believes believed know knows knew feel feels
  felt suggest suggests suggested guess hope hoped mean means meant found showed suspect sure claim
  claims claimed argue argues argued realize realized suppose fear feared
# Words that may stand between a subject and "to cause".
raising: presumed certain sure used seem seems seemed appear appears appeared tend tends tended
  likely going known thought believed shown found expected said reported considered able bound
  continue continues continued begin began started turned out proved sufficient enough predicted
  estimated suspected assumed determined help helps helped become became get gets got keep keeps
  kept
modals: can could may might must shall should will would do does did 'll ca wo
# In "an example of X that ...", the clause is about X.
framing: evidence example examples risk risks cost costs sign signs number presence estimate case
copulas: am is are was were be been being 's 're 'm
# A comma after one does not end its phrase.
adjectives: >-
  \w{3,}(ous|ful|less|ible|able|ical|ive|ic|ional|ural|ant)|\w+-\w+(ed|ing)|(low|high|long|short)-\w+
  |intense|new|old|other|different|large|small|big|little|long|short|high|low|good|great|real|simple
  |complex|strong|deep|quick|slow|young|dark|vague|similar|persistent|modest|social|single|severe
  |sudden|huge|(larg|small|high|low|bett|long|fast|great|strong)er
# What follows these modifies the clause, not the object before them.
closing: >-
  rather than|instead of|and not|as (much as|opposed to)|in order to|by \w+ing
  |(and|or) (\w+ )?(because of|due to|in spite of|in light of|regardless of)|independently of
# "due to" after one of these belongs to it, not to the clause.
effects: >-
  (problem|complication|death|variation|effect|damage|disruption|error|change|loss|injury
  |bias|artifact|failure|delay|risk|cost)(e?s)?|mortality|variability|variance|injuries
# "no evidence that X caused Y"
doubting: >-
  (no|not|n't|never|little|without) (\w+ )?(evidence|sign|indication|proof|believe|think|mean|show|prove|true|clear)( that)?
  |(?<!of )whether|unlikely that|(out|see|determine|test|ask|asked|wonder|curious) if
denying: no none nothing neither nor nobody unlikely without hardly rarely seldom failed fails fail
