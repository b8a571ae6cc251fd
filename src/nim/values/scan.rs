//! The scan that looks for given values among the splits of a heap, many splits at a time.

use crate::nim::HeapRules;

/// Removes from `missing` each value that a split of `heap` reaches.
pub(super) type Scan = fn(rules: &HeapRules, values: &[u16], heap: usize, missing: &mut Vec<u16>);

/// So many splits are tried at once: eight AVX2 registers.
const CHUNK: usize = 128;

/// The scan that suits this processor.
pub(super) fn fastest() -> Scan {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn avx2(rules: &HeapRules, values: &[u16], heap: usize, missing: &mut Vec<u16>) {
            portable(rules, values, heap, missing);
        }
        #[allow(unsafe_code)]
        // SAFETY: `avx2` is safe code that needs only AVX2, which this processor has just reported.
        return |rules, values, heap, missing| unsafe { avx2(rules, values, heap, missing) };
    }
    portable
}

/// Its loops have fixed lengths and no branches, so that the compiler turns them into whatever
/// vector instructions the caller is compiled for.
#[inline(always)]
pub(super) fn portable(rules: &HeapRules, values: &[u16], heap: usize, missing: &mut Vec<u16>) {
    for first in (1..=heap / 2).step_by(CHUNK) {
        for &take in &rules.leaving_two {
            if missing.is_empty() {
                return;
            }
            let rest = heap.saturating_sub(take);
            let last = rules.largest_smaller_part(rest as u64) as usize;
            if first + CHUNK - 1 <= last {
                let (small, large) = (&values[first..][..CHUNK], &values[rest - first + 1 - CHUNK..][..CHUNK]);
                let mut reached = [0; CHUNK];
                for index in 0..CHUNK {
                    reached[index] = small[index] ^ large[CHUNK - 1 - index];
                }
                strike(&reached, missing);
            } else if first <= last {
                // The last split is repeated to fill the chunk.
                let part = |index: usize| last.min(first + index);
                strike(&std::array::from_fn(|index| values[part(index)] ^ values[rest - part(index)]), missing);
            }
        }
    }
}

#[inline(always)]
fn strike(reached: &[u16; CHUNK], missing: &mut Vec<u16>) {
    // Few values are found in one chunk, so they are noted as bits and removed afterwards.
    for start in (0..missing.len()).step_by(64).rev() {
        let mut found = 0u64;
        for &value in missing[start..].iter().take(64).rev() {
            found = found << 1 | u64::from(reached.iter().fold(false, |found, &other| found | (other == value)));
        }
        while let Some(index) = found.checked_ilog2() {
            missing.swap_remove(start + index as usize);
            found ^= 1 << index;
        }
    }
}
