% How far the rules look. None of this is part of an argument: a limit can only hide a deduction.

% A round may be asked about a few facts, which spares the work for all the others.
#defined asked/1.
undecided(out(B))                   :- berth(B).
undecided((ship(Cell);water(Cell))) :- blank(Cell).
of_interest(Fact) :- undecided(Fact), not asked(_).
of_interest(Fact) :- undecided(Fact), asked(Fact).

% A step lists no more ways than this. A longer list is search.
#const alternatives = 8.

% Within a supposition the rules are not grounded again, so they must look at what may soon matter.
% This is how many more marks they then expect in one line. With no supposition, none.
#const leeway = 0.

% A choice with no more ways than this may soon be short enough to list ...
#const soon_listed = alternatives+20*leeway.
% ... and one with no more than this is also worth setting against other berths, which costs more.
#const soon_compared = alternatives+4*leeway.

% A line with no more water than this to spare may soon be left short by one ship cell beside it.
#const soon_pinched = 1+9*leeway.

% The shortest ship whose line is worked out. Within a supposition, a destroyer's says too little.
#const least_housed = 2+leeway.

% A line with more water than this to spare is not left short by any one ship.
#const most_spare = 6.
