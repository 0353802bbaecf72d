/* Primitives for quote-aware text, regular expressions, JSON and masks. */
#pragma once

#define PATTERN_PRIMITIVES(X)                       \
    X(rxfnsb, qpos, "i", "ssi", "1")                \
    X(rxfnsb, qwords, "i", "s", "")                 \
    X(rxfnsb, qword, "s", "si", "")                 \
    X(rxfnsb, qwordindex, "i", "si", "")            \
    X(rxfnsb, qwordlength, "s", "si", "")           \
    X(rxfnsb, qwordpos, "i", "ssi", "1")            \
    X(rxfnsb, qsubword, "s", "si", "")              \
    X(rxfnsb, qsplit, "S", "ss", "")                \
    X(rxfnsb, qsplitsafe, "S", "ssis", "1, '()'")   \
    X(rxfnsb, qextractpair, "s", "sssis", "1, 'X'") \
    X(rxfnsb, qextractall, "S", "ssss", "'X'")      \
    X(rxfnsb, qremoveall, "s", "ssss", "'I'")       \
    X(rxfnsb, qstripcomment, "s", "sss", "'', ''")  \
    X(rxfnsb, regexmatch, "i", "ss", "")            \
    X(rxfnsb, regexfind, "i", "ssi", "")            \
    X(rxfnsb, regexdetails, "I", "", "")            \
    X(rxfnsb, regexsubstr, "s", "s", "")            \
    X(rxfnsb, regexfindall, "S", "sssi", "'', 0")   \
    X(rxfnsb, regexsplit, "S", "sssi", "'', 0")     \
    X(rxfnsb, regexreplace, "s", "sss", "")         \
    X(rxfnsb, regexreplace_limit, "s", "sssi", "0") \
    X(rxfnsb, fmtmask, "s", "sS*", "")              \
    X(rxfnsb, compilemask, "i", "s&Si", "0")        \
    X(rxfnsb, runmask, "s", "iSS*", "")             \
    X(rxfnsb, fsayfmt, "s", "s", "")                \
    X(rxjson, jsonvalid, "i", "s", "")              \
    X(rxjson, jsontype, "s", "ss", "")              \
    X(rxjson, jsonget, "s", "ss", "")               \
    X(rxjson, jsoncount, "i", "ss", "")             \
    X(rxjson, jsonmembers, "i", "ss&S", "")         \
    X(rxjson, jsonquote, "s", "s", "")              \
    X(rxjson, jsonunquote, "s", "s", "")            \
    X(rxjson, jsonarray, "s", "S", "")              \
    X(rxjson, jsonobject, "s", "SS", "")
