//! A persistent list that grows in amortised constant time, so that `sum(terms)` is linear and flat.
//!
//! A list is a prefix of a shared buffer. The first to extend the whole buffer does so in place, and
//! any other makes a copy.

use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub struct Chain<T> {
    buffer: Arc<Mutex<Vec<T>>>,
    length: usize,
}

impl<T: Clone> Chain<T> {
    pub fn new(items: Vec<T>) -> Self {
        Self { length: items.len(), buffer: Arc::new(Mutex::new(items)) }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn with(&self, item: T) -> Self {
        let mut buffer = self.buffer.lock().unwrap_or_else(PoisonError::into_inner);
        if buffer.len() > self.length {
            return Self::new(buffer[..self.length].iter().cloned().chain([item]).collect());
        }
        buffer.push(item);
        Self { buffer: self.buffer.clone(), length: buffer.len() }
    }

    pub fn read<R>(&self, read: impl FnOnce(&[T]) -> R) -> R {
        read(&self.buffer.lock().unwrap_or_else(PoisonError::into_inner)[..self.length])
    }
}
