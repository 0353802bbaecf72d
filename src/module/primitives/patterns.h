/* Primitives for quote-aware text, regular expressions, JSON and masks. */
#pragma once

#define PATTERN_PRIMITIVES(X)                                \
    X(rxfnsb, qpos, "i", "ssi", "1", SCAN)                   \
    X(rxfnsb, qwords, "i", "s", "", SCAN)                    \
    X(rxfnsb, qword, "s", "si", "", SCAN)                    \
    X(rxfnsb, qwordindex, "i", "si", "", SCAN)               \
    X(rxfnsb, qwordlength, "s", "si", "", SCAN)              \
    X(rxfnsb, qwordpos, "i", "ssi", "1", STEP)               \
    X(rxfnsb, qsubword, "s", "si", "", SCAN)                 \
    X(rxfnsb, qsplit, "S", "ss", "", PRODUCT)                \
    X(rxfnsb, qsplitsafe, "S", "ssis", "1, '()'", PRODUCT)   \
    X(rxfnsb, qextractpair, "s", "sssis", "1, 'X'", PRODUCT) \
    X(rxfnsb, qextractall, "S", "ssss", "'X'", PRODUCT)      \
    X(rxfnsb, qremoveall, "s", "ssss", "'I'", PRODUCT)       \
    X(rxfnsb, qstripcomment, "s", "sss", "'', ''", PRODUCT)  \
    X(rxfnsb, regexmatch, "i", "ss", "", STEP)               \
    X(rxfnsb, regexfind, "i", "ssi", "", STEP)               \
    X(rxfnsb, regexdetails, "I", "", "", FIXED)              \
    X(rxfnsb, regexsubstr, "s", "s", "", OWN)                \
    X(rxfnsb, regexfindall, "S", "sssi", "'', 0", STEP)      \
    X(rxfnsb, regexsplit, "S", "sssi", "'', 0", STEP)        \
    X(rxfnsb, regexreplace, "s", "sss", "", STEP)            \
    X(rxfnsb, regexreplace_limit, "s", "sssi", "0", STEP)    \
    X(rxfnsb, fmtmask, "s", "sS*", "", STEP)                 \
    X(rxfnsb, compilemask, "i", "s&Si", "0", BULK)           \
    X(rxfnsb, runmask, "s", "iSS*", "", STEP)                \
    X(rxfnsb, fsayfmt, "s", "s", "", STEP)                   \
    X(rxjson, jsonvalid, "i", "s", "", SCAN)                 \
    X(rxjson, jsontype, "s", "ss", "", SCAN)                 \
    X(rxjson, jsonget, "s", "ss", "", SCAN)                  \
    X(rxjson, jsoncount, "i", "ss", "", SCAN)                \
    X(rxjson, jsonmembers, "i", "ss&S", "", BULK)            \
    X(rxjson, jsonquote, "s", "s", "", SCAN)                 \
    X(rxjson, jsonunquote, "s", "s", "", SCAN)               \
    X(rxjson, jsonarray, "s", "S", "", STEP)                 \
    X(rxjson, jsonobject, "s", "SS", "", STEP)
