//! The values on one line of text.

use super::Problem;
use super::error::excerpt;

/// A line whose values are separated by blanks, or by commas where those cannot be decimal commas.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    rest: &'a [u8],
    commas_separate: bool,
}

#[inline(always)]
fn ends_value(next: Option<&u8>) -> bool {
    next.is_none_or(|&byte| byte <= b' ')
}

impl<'a> Row<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self { rest: line, commas_separate: false }
    }

    /// What is left of the line, without leading blanks.
    #[inline(always)]
    pub fn rest(&mut self) -> &'a [u8] {
        while let [..=b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest
    }

    /// True when only blanks or a comment are left.
    #[inline]
    pub fn is_done(&mut self) -> bool {
        matches!(self.rest(), [] | [b'#', ..])
    }

    /// The text up to the next blank; empty at the end of the line.
    pub fn word(&mut self) -> &'a [u8] {
        let rest = self.rest();
        let word;
        (word, self.rest) = rest.split_at(rest.iter().position(|&byte| byte <= b' ').unwrap_or(rest.len()));
        word
    }

    pub fn words(mut self) -> impl Iterator<Item = &'a [u8]> {
        std::iter::from_fn(move || (!self.is_done()).then(|| self.word()))
    }

    pub fn number(&mut self) -> Result<f64, Problem> {
        let rest = self.rest();
        match fast_float2::parse_partial(rest) {
            Ok((value, length)) if ends_value(rest.get(length)) => {
                self.rest = &rest[length..];
                Ok(value)
            }
            _ => self.unusual_number(),
        }
    }

    pub fn point(&mut self) -> Result<[f64; 3], Problem> {
        Ok([self.number()?, self.number()?, self.number()?])
    }

    pub fn integer(&mut self) -> Result<i64, Problem> {
        let rest = self.rest();
        match leading_digits(rest) {
            (value, length @ 1..) if ends_value(rest.get(length)) => {
                self.rest = &rest[length..];
                Ok(value)
            }
            _ => self.unusual_integer(),
        }
    }

    pub fn count(&mut self) -> Result<u64, Problem> {
        let value = self.integer()?;
        u64::try_from(value).map_err(|_| Problem::NotAnIndex(value.to_string()))
    }

    #[inline(never)]
    fn unusual_integer(&mut self) -> Result<i64, Problem> {
        let word = { *self }.word();
        match self.unusual_number() {
            Ok(value) if value.fract() == 0.0 => Ok(value as i64),
            Err(Problem::TooFewValues) => Err(Problem::TooFewValues),
            _ => Err(Problem::NotAnIndex(excerpt(word))),
        }
    }

    #[inline(never)]
    fn unusual_number(&mut self) -> Result<f64, Problem> {
        // An OBJ's line continuation.
        self.rest = self.rest().strip_prefix(b"\\").unwrap_or(self.rest);
        if self.is_done() {
            return Err(Problem::TooFewValues);
        }
        let rest = self.rest;
        let end_at = |ends: fn(u8) -> bool| rest.iter().position(|&byte| ends(byte)).unwrap_or(rest.len());
        let mut length = end_at(|byte| byte <= b' ' || byte == b',');
        if !self.commas_separate && rest.get(length) == Some(&b',') {
            let word_length = end_at(|byte| byte <= b' ');
            let marks = rest[..word_length].iter().filter(|&&byte| matches!(byte, b',' | b'.')).count();
            self.commas_separate = marks > 1 || length + 1 == word_length;
            if !self.commas_separate {
                length = word_length;
            }
        }
        let mut word = &rest[..length];
        self.rest = rest[length..].strip_prefix(b",").unwrap_or(&rest[length..]);
        if let Some(comment) = word.iter().position(|&byte| byte == b'#').filter(|_| !is_windows_nan(word)) {
            (word, self.rest) = (&word[..comment], &[]);
        }
        parse_number(word).ok_or_else(|| Problem::NotANumber(excerpt(word)))
    }
}

/// The value and length of up to 18 leading digits, which cannot overflow.
#[inline(always)]
pub(super) fn leading_digits(text: &[u8]) -> (i64, usize) {
    let digits = text.iter().take(18).take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, length), digit| (value * 10 + i64::from(digit - b'0'), length + 1))
}

/// Microsoft's C library prints `1.#QNAN`, `-1.#IND`, `1.#INF` and `-nan(ind)`.
fn is_windows_nan(word: &[u8]) -> bool {
    matches!(
        word.strip_prefix(b"-").unwrap_or(word),
        [b'1', b'.' | b',', b'#', b'I' | b'Q' | b'S', ..] | [b'n', b'a', b'n', b'(', ..]
    )
}

/// A whole word as a number, with a decimal point or comma, and Fortran's `D` for `E`.
pub(super) fn parse_number(word: &[u8]) -> Option<f64> {
    if let Ok(value) = fast_float2::parse(word) {
        return Some(value);
    }
    if is_windows_nan(word) {
        return Some(f64::NAN);
    }
    let mut buffer = [0; 64];
    let plain = buffer.get_mut(..word.len())?;
    for (plain, &byte) in plain.iter_mut().zip(word) {
        *plain = match byte {
            b',' => b'.',
            b'd' | b'D' => b'e',
            _ => byte,
        };
    }
    fast_float2::parse(plain).ok()
}
