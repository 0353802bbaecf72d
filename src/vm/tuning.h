/* GCC would merge the threaded loop's indirect jumps, and hoist work across all of them. The
 * dispatch study turns this off to see what it is worth. */
#pragma once

#if !defined(__clang__) && !defined(REGULUS_NO_ENGINE_TUNING)
#pragma GCC optimize("no-gcse", "no-crossjumping")
#endif
