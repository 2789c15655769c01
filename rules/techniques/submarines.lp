% Counting the submarines.

#include "../berths.lp".

% long(Cell): a longer ship can cover it, or a finished ship does.
long(Cell) :- open(B), along(B,_), covers(B,Cell).
long(Cell) :- moored(Cell).
may_be_long(Cell) :- along(B,_), covers(B,Cell).

% wants(Line,N): it holds at least N of the submarines left, as longer ships leave it N short.
share(Line,N) :- left(1,All), line(Line), N = 1..All+1, N <= Tally : tally(Line,Tally).
wants(Line,N) :-
    share(Line,N), tally(Line,Tally), #count { Cell : in(Cell,Line), long(Cell) } <= Tally-N.
wants(Line,N) :-
    share(Line,N), #count { B : length(B,1), found(B), covers(B,Cell), in(Cell,Line) } >= N.

%! Last submarine (placement, weight 5)
%  A row and a column can share just one submarine, where they cross. If both need the last, or more
%  between them than are left, one lies there. If none can, their needs add up, and may take all.
%
%! because  last_submarine(Cell)
%! fires    fleet: 2 1
%           . ~ . ~  1        * ~ . ~
%           ~ ~ ~ ~  ?   =>   ~ ~ ~ ~
%           . ~ . .  ?        . ~ . .
%           ~ ~ . .  ?        ~ ~ . .
%           1 ? ? ?
%! reads    Only a submarine can finish row 1 or column 1, and one is left. It lies where they
%           cross, at r1c1.
%! not      fleet = 2 1 1
together((R,C),N+M) :- wants(row(R),N), wants(col(C),M).
shareable(Cell) :- length(B,1), covers(B,Cell), not long(Cell).

deduce(ship(Cell),last_submarine(Cell)) :-
    left(1,All), together(Cell,All+1), shareable(Cell), blank(Cell).
deduce(out(B),last_submarine((R,C))) :-
    left(1,All), together((R,C),All), not shareable((R,C)),
    length(B,1), covers(B,(Row,Col)), Row != R, Col != C.

%! Submarine census (placement, weight 5, lasting)
%  Where longer ships cannot make up the tally of a row, submarines must. Once such rows take them
%  all, there is none elsewhere, and longer ships must give all that they can. Columns count in the
%  same way, but never together with rows, which may count the same submarine.
%
%! because  census(Axis)
%! fires    fleet: 2 1
%           . ~ . ~  1
%           ~ ~ ~ ~  ?
%           . . . ~  ?
%           ? ? ? ?
%           struck: r3c1 r3c2 r3c3
%! reads    Row 1 needs the submarine, as nothing longer fits there.
%! not      r2c1 = .
% allowed(Line,N): the other lines leave it at most N.
allowed(Line,N) :-
    left(1,All), axis(Line,Axis), N = 0..All,
    #count { Other,J : wants(Other,J), axis(Other,Axis), Other != Line } >= All-N.

% vital(Cell,Line): without a longer ship on Cell, the line would want more than it is allowed.
vital(Cell,Line) :-
    allowed(Line,N), tally(Line,Tally), N < Tally, in(Cell,Line), may_be_long(Cell),
    #count { Other : in(Other,Line), long(Other), Other != Cell } < Tally-N.

deduce(ship(Cell),submarine_census(Axis)) :- vital(Cell,Line), axis(Line,Axis), blank(Cell).
deduce(out(B),submarine_census(Axis)) :-
    vital(Cell,Line), axis(Line,Axis), length(B,1), covers(B,Cell).
deduce(out(B),submarine_census(Axis)) :-
    length(B,1), covers(B,Cell), in(Cell,Line), axis(Line,Axis), allowed(Line,0).

%! Too many submarines (placement, weight 4.5, lasting)
%  The rows, or the columns, need more submarines than are left.
%
%! because  census(Axis)
%! fires    fleet: 2 1
%           . ~ . ~  1
%           ~ ~ ~ ~  ?
%           . ~ . ~  1
%           ~ ~ ~ ~  ?
%           . . . .  ?
%           ? ? ? ?
%! reads    Rows 1 and 3 need two submarines, as nothing longer fits there; one is left.
%! not      r2c1 = .
deduce(impossible,too_many_submarines(Axis)) :-
    left(1,All), Axis = (row;col), #count { Line,N : wants(Line,N), axis(Line,Axis) } > All.
