% What the lines across can supply to two or three parallel lines.
%
% A Bundle is such a set of lines. Each line across has cells inside it, and cells beyond.

#include "../bundles.lp".

% gives(Bundle,Across,J): that line can give J cells to the bundle. It has so many inside that are
% not water, and its tally is not spent beyond.
spent_beyond(S,Across,J) :-
    might_give(S,Across,J), needs(Across,Need),
    #count { Cell : beyond(S,Across,Cell), ship(Cell) } > Need-J.
gives(S,Across,J) :-
    might_give(S,Across,J), not spent_beyond(S,Across,J),
    #count { Cell : inside(S,Across,Cell), not water(Cell) } >= J.

%! Cross count (expert, weight 7.5, lasting)
%  Two or three columns need some cells between them. Each row can give no more than its own need,
%  nor than its open cells there. If that is only just enough, every row gives all it can. Likewise
%  for rows.
%
%! because  cross(Bundle)
%! fires    fleet: 1 1 1 1
%           . ~ . .  1        . ~ . ~
%           ~ ~ ~ ~  ?        ~ ~ ~ ~
%           . ~ . .  1   =>   . ~ . ~
%           ~ ~ ~ ~  ?        ~ ~ ~ ~
%           . ~ . .  ?        * ~ * .
%           2 ? 2 ?
%! reads    Columns 1 and 3 need 4. The tallies of rows 1 and 3 allow 2, and the other rows have 2
%           open cells there. That is just enough and uses up rows 1 and 3, so r5c1 and r5c3 are
%           ship, and r1c4 and r3c4 are water.
%! not      row 1 = 2
% due(Bundle,Across,J): the other lines across leave J cells for this one to give.
due(S,Across,J) :-
    bundle(S,Need), might_give(S,Across,J),
    #count { Other,I : gives(S,Other,I), Other != Across } <= Need-J.

deduce(ship(Cell),cross_count(Bundle)) :-
    due(Bundle,Across,J), inside(Bundle,Across,Cell),
    #count { Other : inside(Bundle,Across,Other), not water(Other), Other != Cell } < J.
deduce(water(Cell),cross_count(Bundle)) :-
    due(Bundle,Across,J), needs(Across,Need), beyond(Bundle,Across,Cell),
    #count { Other : beyond(Bundle,Across,Other), ship(Other), Other != Cell } >= Need-J.

%! Short supply (expert, weight 6, lasting)
%  The rows cannot give two or three columns the cells that they need, or the other way round.
%
%! because  cross(Bundle)
%! fires    fleet: 1 1 1 1
%           . ~ . .  1
%           ~ ~ ~ ~  ?
%           . ~ . .  1
%           ~ ~ ~ ~  ?
%           . ~ . .  1
%           2 ? 2 ?
%! reads    Columns 1 and 3 need 4. The tallies of rows 1, 3 and 5 allow 3, and the other rows have
%           no open cell there. That is too few.
%! not      row 5 = 2
deduce(impossible,short_supply(Bundle)) :-
    bundle(Bundle,Need), #count { Across,J : gives(Bundle,Across,J) } < Need.
