import array from "../python/np/array.py";
import building from "../python/np/building.py";
import dtypes from "../python/np/dtypes.py";
import kernels from "../python/np/kernels.py";
import module from "../python/np/module.py";
import ordering from "../python/np/ordering.py";
import printing from "../python/np/printing.py";
import reducing from "../python/np/reducing.py";
import testing from "../python/np/testing.py";
import bridge from "../python/runtime/bridge.py";
import files from "../python/runtime/files.py";
import guard from "../python/runtime/guard.py";
import interrupting from "../python/runtime/interrupting.py";
import pages from "../python/runtime/pages.py";
import session from "../python/runtime/session.py";
import summary from "../python/runtime/summary.py";
import tools from "../python/runtime/tools.py";
import drawing from "../python/waves/drawing.py";
import expression from "../python/waves/expression.py";
import grid from "../python/waves/grid.py";
import hierarchy from "../python/waves/hierarchy.py";
import loading from "../python/waves/loading.py";
import matchResult from "../python/waves/match_result.py";
import operators from "../python/waves/operators.py";
import pathPatterns from "../python/waves/path_patterns.py";
import pattern from "../python/waves/pattern.py";
import picture from "../python/waves/picture.py";
import reader from "../python/waves/reader.py";
import signals from "../python/waves/signals.py";
import table from "../python/waves/table.py";
import times from "../python/waves/times.py";
import unknowns from "../python/waves/unknowns.py";
import values from "../python/waves/values.py";
import waveform from "../python/waves/waveform.py";

/** The Python package `wavescope`, by folder and module. */
export const PYTHON_SOURCES: Record<string, Record<string, string>> = {
  np: { array, building, dtypes, kernels, module, ordering, printing, reducing, testing },
  runtime: { bridge, files, guard, interrupting, pages, session, summary, tools },
  waves: {
    drawing,
    expression,
    grid,
    hierarchy,
    loading,
    match_result: matchResult,
    operators,
    path_patterns: pathPatterns,
    pattern,
    picture,
    reader,
    signals,
    table,
    times,
    unknowns,
    values,
    waveform,
  },
};
