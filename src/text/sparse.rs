use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A matrix in compressed sparse rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sparse<T> {
    starts: Vec<u32>,
    columns: Vec<u32>,
    values: Vec<T>,
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a, T> {
    pub columns: &'a [u32],
    pub values: &'a [T],
}

impl<'a, T: Copy> Row<'a, T> {
    pub fn iter(self) -> impl Iterator<Item = (usize, T)> + Clone + 'a {
        self.columns.iter().zip(self.values).map(|(&column, &value)| (column as usize, value))
    }

    pub(super) fn split_off_front(&mut self, count: usize) -> Self {
        let ((columns, other_columns), (values, other_values)) =
            (self.columns.split_at(count), self.values.split_at(count));
        *self = Self { columns: other_columns, values: other_values };
        Self { columns, values }
    }

    pub fn len(self) -> usize {
        self.columns.len()
    }

    pub fn is_empty(self) -> bool {
        self.columns.is_empty()
    }
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { starts: vec![0], columns: Vec::new(), values: Vec::new() }
    }
}

impl<T: Copy + Default> Sparse<T> {
    pub fn with_capacity(entries: usize) -> Self {
        Self { starts: vec![0], columns: Vec::with_capacity(entries), values: Vec::with_capacity(entries) }
    }

    /// Turns rows into columns: row `t` of the result lists, in the order given, the `tag` and the
    /// value of each source row that has column `t`.
    pub fn inverted<'a>(width: usize, rows: impl Iterator<Item = (u32, Row<'a, T>)> + Clone) -> Self
    where
        T: 'a,
    {
        let mut starts = vec![0; width + 1];
        for (_, row) in rows.clone() {
            row.columns.iter().for_each(|&column| starts[column as usize + 1] += 1);
        }
        (0..width).for_each(|column| starts[column + 1] += starts[column]);
        let entries = starts[width] as usize;
        let (mut columns, mut values) = (vec![0; entries], vec![T::default(); entries]);
        let mut next = starts.clone();
        for (tag, row) in rows {
            for (column, value) in row.iter() {
                let place = next[column] as usize;
                (columns[place], values[place]) = (tag, value);
                next[column] += 1;
            }
        }
        Self { starts, columns, values }
    }

    pub fn push_row(&mut self, entries: impl Iterator<Item = (u32, T)>) {
        entries.for_each(|(column, value)| {
            self.columns.push(column);
            self.values.push(value);
        });
        self.starts.push(self.columns.len() as u32);
    }

    /// With each column under the number that `numbers` gives it.
    pub fn renumbered(mut self, numbers: &[u32]) -> Self {
        self.columns.iter_mut().for_each(|column| *column = numbers[*column as usize]);
        self
    }

    pub fn row(&self, row: usize) -> Row<'_, T> {
        self.slice(self.range(row))
    }

    /// Where a row's entries lie among all.
    pub(super) fn range(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Row<'_, T> {
        Row { columns: &self.columns[range.clone()], values: &self.values[range] }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_, T>> + Clone {
        (0..self.height()).map(|row| self.row(row))
    }

    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of stored values.
    pub fn entries(&self) -> usize {
        self.values.len()
    }
}

impl Sparse<f32> {
    /// With each row's entries in order of their values, none of them negative.
    #[inline(never)]
    pub(super) fn by_falling_value(mut self) -> Self {
        let mut keys = Vec::new();
        for row in 0..self.height() {
            keys.extend(
                self.row(row).iter().map(|(column, value)| u64::from(!value.to_bits()) << 32 | column as u64),
            );
            keys.sort_unstable();
            for (place, key) in self.range(row).zip(keys.drain(..)) {
                (self.columns[place], self.values[place]) =
                    (key as u32, f32::from_bits(!((key >> 32) as u32)));
            }
        }
        self
    }
}

/// For sending counts between workers: whole arrays copy fast, and into just the room that they need.
pub(super) mod as_bytes {
    use bytemuck::{cast_slice, pod_collect_to_vec};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_bytes::{ByteBuf, Bytes};

    use super::Sparse;

    pub fn serialize<S: Serializer>(counts: &Sparse<u16>, serializer: S) -> Result<S::Ok, S::Error> {
        [cast_slice(&counts.starts), cast_slice(&counts.columns), cast_slice(&counts.values)]
            .map(Bytes::new)
            .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: From<Sparse<u16>>>(bytes: D) -> Result<T, D::Error> {
        let [starts, columns, values] = <[ByteBuf; 3]>::deserialize(bytes)?;
        Ok(T::from(Sparse {
            starts: pod_collect_to_vec(&starts),
            columns: pod_collect_to_vec(&columns),
            values: pod_collect_to_vec(&values),
        }))
    }
}
