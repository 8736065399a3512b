//! Finding a league's stored matches, and those that are missing, in memory that does not grow with their number.

use std::{iter, ops::Range};

use bout_league::{MatchSlot, Pairing};
use rusqlite::{Rows, Statement};

use crate::{MatchRow, Schema, Store, StoreError, matches::Table};

/// A page ends when it has about this many bytes, or has looked at this many runs.
const MAX_PAGE_BYTES: usize = 128 << 10;
const MAX_PAGE_RUNS: usize = 256;

/// A pairing, and a run of its match numbers.
pub type Run = (Pairing, Range<u32>);

impl Store {
    /// Every row, whether the schedule has a place for it or not.
    pub fn row_count(&self) -> Result<u64, StoreError> {
        let db = self.db();
        let count = match Schema::format(&db)? {
            1 => "SELECT count(*) FROM matches",
            _ => "SELECT (SELECT count(*) FROM matches) + (SELECT count(*) FROM custom_matches)",
        };
        Ok(db.query_row(count, [], |row| row.get(0))?)
    }

    pub fn row(&self, slot: &MatchSlot) -> Result<Option<MatchRow>, StoreError> {
        self.rows_in([(slot.pairing, slot.number..slot.number.saturating_add(1))]).next().transpose()
    }

    /// The stored matches, in schedule order.
    pub fn rows(&self) -> impl Iterator<Item = Result<MatchRow, StoreError>> + Send + '_ {
        self.rows_in(self.league().timetable().runs())
    }

    /// The stored matches of these runs, in their order. Nothing follows an error.
    pub fn rows_in<'a>(
        &'a self,
        runs: impl IntoIterator<Item = Run, IntoIter: Send + 'a>,
    ) -> impl Iterator<Item = Result<MatchRow, StoreError>> + Send + 'a {
        let (table, mut bytes) = (Table::of(self.league()), 0);
        self.in_pages(table.sql().select, runs, move |(pairing, numbers), mut rows, page| {
            bytes *= usize::from(!page.is_empty());
            while let Some(row) = rows.next()? {
                let read = MatchRow::read(table, pairing, row).map_err(|error| match (error, row.get(0)) {
                    (StoreError::Damaged(cause), Ok(number)) => {
                        let index = self.league().timetable().index(&MatchSlot { pairing, number });
                        StoreError::Damaged(format!("match {}: {cause}", index.unwrap_or_default()))
                    }
                    (error, _) => error,
                })?;
                let next = read.slot.number.saturating_add(1);
                bytes += size_of::<MatchRow>() + read.calls.len();
                page.push(read);
                if bytes >= MAX_PAGE_BYTES {
                    return Ok(Some((pairing, next..numbers.end)));
                }
            }
            Ok(None)
        })
    }

    /// The matches of the schedule that are not stored, in schedule order.
    pub fn gaps(&self) -> impl Iterator<Item = Result<Run, StoreError>> + Send + '_ {
        self.gaps_in(self.league().timetable().runs())
    }

    /// The matches of these runs that are not stored, in their order.
    pub fn gaps_in<'a>(
        &'a self,
        runs: impl IntoIterator<Item = Run, IntoIter: Send + 'a>,
    ) -> impl Iterator<Item = Result<Run, StoreError>> + Send + 'a {
        self.in_pages(Table::of(self.league()).sql().select_numbers, runs, |(pairing, numbers), rows, gaps| {
            let mut next = numbers.start;
            for number in rows.mapped(|row| row.get(0)).chain([Ok(numbers.end)]) {
                let number: u32 = number?;
                if number > next {
                    gaps.push((pairing, next..number));
                }
                next = number.saturating_add(1);
            }
            Ok(None)
        })
    }

    /// Runs `select` for each run, and has `read` add to a page. To end the page, `read` gives the rest of its run.
    fn in_pages<'a, T: Send + 'a>(
        &'a self,
        select: &'static str,
        runs: impl IntoIterator<Item = Run, IntoIter: Send + 'a>,
        mut read: impl FnMut(Run, Rows<'_>, &mut Vec<T>) -> Result<Option<Run>, StoreError> + Send + 'a,
    ) -> impl Iterator<Item = Result<T, StoreError>> + Send + 'a {
        let mut runs = runs.into_iter().filter(|(_, numbers)| !numbers.is_empty());
        let mut next = runs.next();
        let pages = iter::from_fn(move || {
            let (first, mut page) = (next.take()?, Vec::new());
            let fill = || {
                let db = self.db();
                // A writer is in no transaction, and would take the file's locks for each run.
                let _reading = db.is_autocommit().then(|| db.unchecked_transaction()).transpose()?;
                let mut select = db.prepare_cached(select)?;
                for run in iter::once(first).chain(runs.by_ref()).take(MAX_PAGE_RUNS) {
                    select.raw_bind_parameter(1, run.1.start)?;
                    select.raw_bind_parameter(2, run.1.end)?;
                    self.bind_pairing(&mut select, &run.0)?;
                    if let Some(rest) = read(run, select.raw_query(), &mut page)? {
                        return Ok(Some(rest));
                    }
                }
                Ok(runs.next())
            };
            let error = fill().map(|run| next = run).err();
            Some(page.into_iter().map(Ok).chain(error.map(Err)))
        });
        pages.flatten()
    }

    pub(crate) fn bind_pairing(&self, statement: &mut Statement<'_>, pairing: &Pairing) -> Result<(), StoreError> {
        let seats = self.league().layout().seats;
        if pairing.len() != seats {
            return Err(StoreError::Refused(format!("its matches have {seats} seats, not {}", pairing.len())));
        }
        Table::of(self.league()).bind_pairing(statement, pairing.iter().map(|&entry| self.id(entry)))
    }
}
