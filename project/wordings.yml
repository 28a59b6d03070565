# Frames in which scripts/compose.py sets the model-written sentences, by sense.
# <...> is Arg1, [...] is Arg2, and *...* the signal, which makes the relation an AltLex.
# {A} and {B} are a pair's sentences without their full stops, and {b} has a small first letter.
pairs:
  Contingency.Cause.Result:
    - "<{A}.> *That's why* [{b}.]"
    - "<{A}.> *This is why* [{b}.]"
    - "<{A}.> *That is why* [{b}.]"
    - "<{A},> *which is why* [{b}.]"
    - "<{A},> *which means* [{b}.]"
    - "<{A},> *which meant that* [{b}.]"
    - "<{A}.> *This means that* [{b}.]"
    - "<{A}.> *That means* [{b}.]"
    - "<{A}.> *The result is that* [{b}.]"
    - "<{A}.> *For this reason*, [{b}.]"
    - "<{A}.> *Because of this*, [{b}.]"
    - "<{A},> *with the result that* [{b}.]"
  Contingency.Cause.Reason:
    - "<{A}.> *This is because* [{b}.]"
    - "<{A}.> *This was because* [{b}.]"
    - "<{A}.> *That's because* [{b}.]"
    - "<{A}.> *That is because* [{b}.]"
    - "<{A}.> *It's because* [{b}.]"
    - "<{A}.> *The reason is that* [{b}.]"
    - "<{A}.> *The reason is* [{b}.]"
    - "<{A}.> *The reason was that* [{b}.]"
    - "<{A}.> *One reason is that* [{b}.]"
    - "<{A}.> *The main reason is that* [{b}.]"
  Temporal.Asynchronous.Precedence:
    - "<{A}.> *After that*, [{b}.]"
    - "<{A},> *after which* [{b}.]"
    - "<{A}.> *Soon after*, [{b}.]"
  Comparison.Concession.Arg2-as-denier:
    - "<{A}.> *Despite this*, [{b}.]"
    - "<{A}.> *That said*, [{b}.]"
    - "<{A}.> *In spite of that*, [{b}.]"
  Expansion.Instantiation.Arg2-as-instance:
    - "<{A}.> *One example is that* [{b}.]"
    - "<{A}.> *To give an example*, [{b}.]"
# From the columns of events.tsv.
events:
  Contingency.Cause.Result:
    - "<{Cause},> *which caused* [{subject} to {infinitive}.]"
    - "<{Cause},> *causing* [{subject} to {infinitive}.]"
    - "<{Cause}.> *This caused* [{subject} to {infinitive}.]"
    - "<{Cause}.> *That led* [{subject} to {infinitive}.]"
    - "<{Cause},> *which made* [{subject} {infinitive}.]"
    - "<{Cause}.> *This led to* [{effect_phrase}.]"
    - "<{Cause},> *which led to* [{effect_phrase}.]"
    - "<{Cause},> *leading to* [{effect_phrase}.]"
    - "<{Cause},> *resulting in* [{effect_phrase}.]"
    - "<{Cause}.> *This resulted in* [{effect_phrase}.]"
    - "<{Cause},> *which caused* [{effect_phrase}.]"
    - "<{Cause}.> *The result was* [{effect_phrase}.]"
  Contingency.Cause.Reason:
    - "<{Subject} {past}.> *The reason was* [{cause_phrase}.]"
    - "<{Subject} {past}.> *This was due to* [{cause_phrase}.]"
    - "<{Subject} {past}.> *This was caused by* [{cause_phrase}.]"
    - "<{Subject} {past}.> *This happened because* [{cause}.]"
