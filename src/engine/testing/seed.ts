import fc from "fast-check";

// A failure must be the same on every machine. Set SEED and RUNS to search more widely.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102), numRuns: Number(process.env.RUNS ?? 200) });
