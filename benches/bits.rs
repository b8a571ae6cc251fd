//! The two hot loops that hold bit sets without `bitvec`, each beside the same loop with it.

mod common;

use std::hint::black_box;

use bitvec::prelude::*;
use common::ratio;

/// The Grundy values mark what each split reaches, and then look for the first gap.
fn marking(values: &[u16]) {
    let (mut flags, mut bits) = (vec![false; 1 << 16], bitvec![0; 1 << 16]);
    let with_bitvec = || {
        for heap in black_box(values).chunks(1024) {
            bits[..512].fill(false);
            heap.iter().for_each(|&value| bits.set(value.into(), true));
            black_box(bits.leading_ones());
        }
    };
    let plain = || {
        for heap in black_box(values).chunks(1024) {
            flags[..512].fill(false);
            heap.iter().for_each(|&value| flags[usize::from(value)] = true);
            black_box(flags.iter().take_while(|&&flag| flag).count());
        }
    };
    println!("marking values: bitvec takes {} times as long as a byte for each", ratio(15, with_bitvec, plain));
}

/// The referee intersects a range with its 64 candidates, and looks whether one is left.
fn refereeing(values: &[u16]) {
    let cases = || black_box(values).iter().map(|&value| (usize::from(value % 32), usize::from(value % 29 + 32)));
    let candidates = black_box(0x8000_0001_0000_0200_u64);
    let with_bitvec = || {
        for (first, end) in cases() {
            let mut inside = BitArray::<u64>::ZERO;
            inside[first..end].fill(true);
            let left = BitArray::<u64>::new(inside.data & candidates);
            black_box(left.first_one().filter(|_| left.count_ones() == 1));
        }
    };
    let plain = || {
        for (first, end) in cases() {
            let left = ((1 << end) - (1 << first)) & candidates;
            black_box(left.is_power_of_two().then(|| left.trailing_zeros()));
        }
    };
    println!("the referee's masks: bitvec takes {} times as long as a word", ratio(15, with_bitvec, plain));
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let values: Vec<u16> = (0..1 << 22).map(|_| random.u16(..512)).collect();
    marking(&values);
    refereeing(&values);
}
