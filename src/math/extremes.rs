//! Minima and maxima of SIMD floats, at least one of which is not negative. Such floats compare like their bits, and an
//! integer comparison is one instruction where WebAssembly's rules for NaN take several.

use fearless_simd::prelude::*;

type Signed<S, F> = <<F as SimdFloat<S>>::Bits as SimdInt<S>>::Signed;

pub(crate) trait Extremes<S: Simd>: SimdFloat<S> {
    #[inline(always)]
    fn lesser(self, other: impl SimdInto<Self, S>) -> Self {
        let other: Self = other.simd_into(self.token());
        self.bitcast::<Signed<S, Self>>().min(other.bitcast::<Signed<S, Self>>()).bitcast()
    }

    #[inline(always)]
    fn greater(self, other: impl SimdInto<Self, S>) -> Self {
        let other: Self = other.simd_into(self.token());
        self.bitcast::<Signed<S, Self>>().max(other.bitcast::<Signed<S, Self>>()).bitcast()
    }
}

impl<S: Simd, F: SimdFloat<S>> Extremes<S> for F {}

/// Adding this to a float under 2^22 in size rounds it, and leaves the integer in the sum's low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;
