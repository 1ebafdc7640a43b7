//! Working on many items at once, with the result of working on them in order.

use crate::stop::{Cancel, NEVER, Stoppable};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

/// How far each worker may run ahead of the slowest. This bounds the results held in memory.
const LEAD: usize = 4;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A panic on another thread is reported there, and is no reason for a second one here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands each result of `work` to `take`, in order, until that breaks. The rest are cancelled.
pub fn in_order<Item: Sync, Done: Send, Found>(
    items: &[Item],
    workers: usize,
    work: impl Fn(&Item, Cancel) -> Stoppable<Done> + Sync,
    take: impl FnMut(Done) -> ControlFlow<Found>,
) -> Stoppable<Option<Found>> {
    if workers == 1 {
        return take_each(items.iter().map(|item| work(item, NEVER)), take);
    }
    // Each item gets a channel for its result, and the channels queue up in the items' order.
    let (enqueue, queue) = mpsc::sync_channel(LEAD * workers);
    let waiting = Mutex::new(items.iter());
    let is_over = AtomicBool::new(false);
    let next_job = || {
        let mut waiting = lock(&waiting);
        let item = waiting.next()?;
        let (sender, receiver) = mpsc::sync_channel(1);
        enqueue.send(receiver).ok()?;
        Some((item, sender))
    };
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some((item, sender)) = next_job() {
                    let _ = sender.send(work(item, &|| is_over.load(Relaxed)));
                }
            });
        }
        let results = queue.into_iter().take(items.len()).map_while(|result| result.recv().ok());
        let found = take_each(results, take);
        is_over.store(true, Relaxed);
        found
    })
}

fn take_each<Done, Found>(
    results: impl Iterator<Item = Stoppable<Done>>,
    mut take: impl FnMut(Done) -> ControlFlow<Found>,
) -> Stoppable<Option<Found>> {
    for result in results {
        if let ControlFlow::Break(found) = take(result?) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stop::Stop;
    use std::sync::atomic::AtomicUsize;

    #[test]
    fn results_come_in_order_and_later_work_is_cancelled() {
        let (started, mut taken) = (AtomicUsize::new(0), Vec::new());
        let work = |&item: &usize, cancel: Cancel| {
            started.fetch_add(1, Relaxed);
            if item > 50 {
                while !cancel() {
                    thread::yield_now();
                }
                return Err(Stop::Cancelled);
            }
            Ok(item)
        };
        let found = in_order(&Vec::from_iter(0..1000), 3, work, |item| {
            taken.push(item);
            if item == 50 { ControlFlow::Break("found") } else { ControlFlow::Continue(()) }
        });
        assert_eq!((found.unwrap(), taken), (Some("found"), Vec::from_iter(0..=50)));
        assert!(started.into_inner() <= 51 + 3);
    }
}
