//! Things kept in numbered slots, and tickets that go stale when theirs is removed.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number that has not been given before in this process. So a ticket from one scene handle means
/// nothing to another, and equal stamps mean equal contents.
pub fn stamp() -> u64 {
    static GIVEN: AtomicU64 = AtomicU64::new(0);
    GIVEN.fetch_add(1, Ordering::Relaxed) + 1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ticket {
    pub slot: u32,
    generation: u64,
}

pub struct Pool<T> {
    slots: Vec<Option<(u64, T)>>,
    free: Vec<u32>,
    most: usize,
}

impl<T> Pool<T> {
    pub fn new(most: usize) -> Self {
        Self { slots: Vec::new(), free: Vec::new(), most }
    }

    /// `None` if it is full.
    pub fn insert(&mut self, item: T) -> Option<Ticket> {
        if self.free.is_empty() && self.slots.len() < self.most {
            self.free.push(self.slots.len() as u32);
            self.slots.push(None);
        }
        let ticket = Ticket { slot: self.free.pop()?, generation: stamp() };
        self.slots[ticket.slot as usize] = Some((ticket.generation, item));
        Some(ticket)
    }

    pub fn get(&self, ticket: Ticket) -> Option<&T> {
        let (generation, item) = self.slots.get(ticket.slot as usize)?.as_ref()?;
        (*generation == ticket.generation).then_some(item)
    }

    pub fn get_mut(&mut self, ticket: Ticket) -> Option<&mut T> {
        let (generation, item) = self.slots.get_mut(ticket.slot as usize)?.as_mut()?;
        (*generation == ticket.generation).then_some(item)
    }

    pub fn remove(&mut self, ticket: Ticket) -> Option<T> {
        self.get(ticket)?;
        self.free.push(ticket.slot);
        self.slots[ticket.slot as usize].take().map(|(_, item)| item)
    }

    pub fn remove_where(&mut self, goes: impl Fn(&T) -> bool) {
        for (slot, held) in (0..).zip(&mut self.slots) {
            if held.take_if(|(_, item)| goes(item)).is_some() {
                self.free.push(slot);
            }
        }
    }

    /// Every slot in order, empty ones too.
    pub fn slots(&self) -> impl Iterator<Item = Option<&T>> {
        self.slots.iter().map(|held| held.as_ref().map(|(_, item)| item))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().flatten().map(|(_, item)| item)
    }
}
