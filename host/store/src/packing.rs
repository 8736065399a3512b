//! Numbers and texts in few bytes. A reader takes from the front of its bytes, and gives None if they are wrong.

/// Unsigned LEB128. The number must be below 2^63.
#[inline]
pub(crate) fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
pub(crate) fn read_number<T: TryFrom<u64>>(bytes: &mut &[u8]) -> Option<T> {
    let mut number = 0;
    for shift in (0..63).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return number.try_into().ok();
        }
    }
    None
}

/// Zigzag LEB128.
#[inline]
pub(crate) fn write_signed(bytes: &mut Vec<u8>, number: i64) {
    write_number(bytes, (number << 1 ^ number >> 63) as u64);
}

#[inline]
pub(crate) fn read_signed(bytes: &mut &[u8]) -> Option<i64> {
    let zigzag: u64 = read_number(bytes)?;
    Some((zigzag >> 1 ^ (zigzag & 1).wrapping_neg()) as i64)
}

/// Reads a count, and then that many items. Each item must take a byte at least, so the bytes bound the memory.
pub(crate) fn read_list<T>(bytes: &mut &[u8], mut item: impl FnMut(&mut &[u8]) -> Option<T>) -> Option<Vec<T>> {
    (0..read_number::<u64>(bytes)?).map(|_| item(bytes)).collect()
}

/// Commands of one game tend to begin alike, so each text says how many bytes it shares with the one before.
pub(crate) fn write_texts(bytes: &mut Vec<u8>, texts: &[impl AsRef<str>]) {
    write_number(bytes, texts.len() as u64);
    let mut before: &[u8] = &[];
    for text in texts.iter().map(|text| text.as_ref().as_bytes()) {
        let shared = text.iter().zip(before).take(u8::MAX.into()).take_while(|(new, old)| new == old).count();
        bytes.push(shared as u8);
        write_number(bytes, (text.len() - shared) as u64);
        bytes.extend(&text[shared..]);
        before = text;
    }
}

/// None also if there are more than `max_count`.
pub(crate) fn read_texts(bytes: &mut &[u8], max_count: usize) -> Option<Vec<String>> {
    let mut texts: Vec<String> = Vec::new();
    for _ in 0..read_number::<usize>(bytes).filter(|&count| count <= max_count)? {
        let before = texts.last().map_or(&[][..], String::as_bytes);
        let shared = before.get(..usize::from(*bytes.split_off_first()?))?;
        let length: usize = read_number(bytes)?;
        texts.push(String::from_utf8([shared, bytes.split_off(..length)?].concat()).ok()?);
    }
    Some(texts)
}
