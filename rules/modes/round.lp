% One round: the position is passed in from outside, and the model shows what follows in one step.
% Assumptions pin every known/1 atom and ask/1 atom, which leaves exactly one model.

mode(round).

#defined berth/1. #defined closed/1.

{ known(ship(Cell)); known(water(Cell)) } :- in_play(Cell).
{ known(out(B)) } :- berth(B).

% Reading atoms costs more than solving, so each kind is shown only on request.
{ ask(offers); ask(evidence) }.

old(Fact)   :- known(Fact).
old(out(B)) :- closed(B).

% A deduction's premises are the core left by denying its offer and then asking for offers.
% Two gates keep that from propagating backwards, in which case clasp would blame every assumption.
gate(1..2) :- ask(offers).
offer(Fact,Why) :- deduce(Fact,Why), not old(Fact), gate(1), gate(2).

#show offer/2.
#show outgrown : outgrown, ask(offers).
#show evidence(Subject,Item) : evidence(Subject,Item), ask(evidence).
