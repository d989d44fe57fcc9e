//! LZF decompression. The `lzf` crate is deprecated, and cannot stop once x, y and z are out.

use crate::io::ReadError;

/// Short runs are copied at this fixed size, which is much faster than at their own; the excess is overwritten.
const BLOCK: usize = 32;
const LONGEST_MATCH: usize = 264;

/// The first `wanted` bytes of the decompressed data.
pub(super) fn decompress(input: &[u8], wanted: usize) -> Result<Vec<u8>, ReadError> {
    let corrupt = || ReadError::damaged("its compressed data is corrupt");
    // Three bytes make one match at most.
    if wanted / LONGEST_MATCH > input.len() / 3 + 1 {
        return Err(corrupt());
    }
    let mut output = bytemuck::try_zeroed_vec(wanted.saturating_add(LONGEST_MATCH))
        .map_err(|()| ReadError::OutOfMemory)?;
    expand(input, &mut output, wanted).ok_or_else(corrupt)?;
    output.truncate(wanted);
    Ok(output)
}

fn expand(mut input: &[u8], output: &mut [u8], wanted: usize) -> Option<()> {
    let mut at = 0;
    while at < wanted {
        let control = usize::from(*input.split_off_first()?);
        if control < 32 {
            let length = control + 1;
            match input.first_chunk::<BLOCK>() {
                Some(block) => output[at..][..BLOCK].copy_from_slice(block),
                None => output[at..][..length].copy_from_slice(input.get(..length)?),
            }
            (input, at) = (&input[length..], at + length);
            continue;
        }
        let mut length = (control >> 5) + 2;
        if length == 9 {
            length += usize::from(*input.split_off_first()?);
        }
        let distance = ((control & 31) << 8) + usize::from(*input.split_off_first()?) + 1;
        let from = at.checked_sub(distance)?;
        if length <= distance.min(BLOCK) {
            output.copy_within(from..from + BLOCK, at);
            at += length;
            continue;
        }
        // A match may overlap its own output; what can be copied at once doubles each time.
        let end = at + length;
        while at < end {
            let step = (at - from).min(end - at);
            output.copy_within(from..from + step, at);
            at += step;
        }
    }
    Some(())
}
