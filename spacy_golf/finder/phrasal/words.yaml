# Word classes, by the letters that words.py explains.
classes:
  D: a an the this these those my your his her its our their some any each every another such
    several many much more most few both all no
  P: of in on at by for from with without within into onto over under between among through
    throughout during against about across around along toward towards upon via per than like near
    beyond behind below above after before until since as up out off down including except
  T: to
  S: i we he she they you it there
  O: me us him them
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
    so yet here
  n: family supply assembly anomaly italy july monopoly rally ally reply early daily
    thing something nothing anything everything morning evening king spring string
    hundred speed need seed feed bed red
  E: known given taken seen shown done gone written driven drawn grown broken chosen born
    fallen forgotten hidden spoken thrown worn eaten begun risen compared based associated related
names: AM May US IT WHO
pronouns: this these those some many both most
# They are conjunctions where a clause follows.
openers: as after before until since so yet once
adverbials: [in part, in turn, in fact, at least, of course, kind of, sort of, most likely,
  for example, not only, not just, not least, at all, no doubt]
past: said made went took came saw knew got gave found thought told became left felt brought began
  kept held wrote stood heard meant met ran paid sat spoke lay led grew lost fell sent built
  understood drew broke spent rose drove bought wore chose sought threw caught dealt won forgot
  fought taught ate sold struck flew hung shook slept sank froze arose fled hid put set cut hit shut
# Verbs that are seldom nouns.
verbs: accept achieve add affect agree allow appear apply argue arise arrive ask assume avoid become
  begin believe belong bring build buy carry choose come compare confirm consider consist contain
  continue contribute create decide define demonstrate depend describe determine develop die differ
  disappear discuss eat eliminate emerge enable encourage enhance enjoy ensure enter establish exceed
  exist expand expect explain fail feel find follow forget generate get give go grow happen hear
  hold identify illustrate imagine imply improve include indicate inhibit involve keep know learn
  leave let lose maintain make mean meet observe occur operate perform predict prefer prevent
  produce promote propose protect prove provide raise realize receive recognize reduce reflect
  rely remain remember remove represent require respond reveal say see seek seem sell send serve show
  sit speak spend suffer suggest survive take teach tell tend think try understand vary want write
# They count as verbs only in a clause that has no other.
nouns_or_verbs: act account benefit call cause change charge cost crash decline decrease drop end
  experience face fall focus form help hope increase lack last lead lie limit live look move need
  offer pass pay plan play present rank report result return rise run share start stay stop struggle
  support turn use value work
# Verbs that a clause may follow with no "that".
reporting: like say says said think thinks thought believe believes believed know knows knew feel feels
  felt suggest suggests suggested guess hope hoped mean means meant found showed suspect sure claim
  claims claimed argue argues argued realize realized suppose fear feared
# Words that may stand between a subject and "to cause".
raising: seem seems seemed appear appears appeared tend tends tended likely going known thought
  believed shown found expected said reported considered able bound continue continues continued
  begin began started turned out proved sufficient enough predicted estimated suspected assumed
  determined help helps helped become became get gets got keep keeps kept
copulas: am is are was were be been being 's 're 'm
# "no evidence that X caused Y"
doubting: (no|not|n't|never|little|without) (\w+ )?(evidence|sign|indication|proof|believe|think|mean|show|prove|true|clear)( that)?|whether|unlikely that
denying: no none nothing neither nor nobody unlikely without hardly rarely seldom failed fails fail
