/** The frames under one column of the HTML report's plots. */
type Stretch = Record<"a" | "b" | "at" | "wall" | "peak" | "fewest" | "steps" | "dropped" | "game" | "fixed", number> & { hit?: boolean; place?: string; peakPlace?: string };

/** The report's page defines this before its script. */
declare const stretches: Stretch[];
