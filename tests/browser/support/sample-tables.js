// Small uploads that several test files share.
import { generateLines } from "../../support/csv.js";

const formatPlant = (row) => `plant ${row + 1},${row + 0.5},${(row * 7) % 5}.25,${row % 3},${"ab"[row % 2]}`;

/** 13 rows, of which the last is an outlier. */
export const PLANTS_CSV = `name,height,mass,rating,site\n${generateLines(12, formatPlant)}\nGiant Ræd,90.5,1.5,1,a`;

export const MINIMAL_CSV = "a,b\n1,2\n2,5\n4,3";

/** Line 4 has a cell too many. */
export const RAGGED_CSV = "a,b\n1,2\n3,4\n5,6,7\n8,9";

/** A title, a header and 8 rows, with decimal commas and one missing value. */
export const SURVEY_CSV = `Survey of the north wood
tree;height;girth;shade;site
alder;4,5;1,25;0,5;dry
birch;7,25;NA;0,75;wet
cedar;9,5;2,5;0,25;dry
elm;6,75;1,75;0,6;wet
fir;8,25;1,5;0,9;dry
hazel;3,5;0,5;0,4;wet
larch;7,5;2,25;0,3;dry
oak;5,25;2,75;0,8;wet`;
