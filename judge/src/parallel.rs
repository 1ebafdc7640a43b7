//! Working on many items at once, with the result of working on them in order.

use crate::stop::{Cancel, NEVER, Stoppable};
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

/// Hands each result of `work` to `take`, in order, until that finds something. The rest are cancelled.
pub fn in_order<Item: Sync, Done: Send>(
    items: &[Item],
    workers: usize,
    work: impl Fn(&Item, Cancel) -> Stoppable<Done> + Sync,
    mut take: impl FnMut(Done) -> Stoppable<Option<Done>>,
) -> Stoppable<Option<Done>> {
    let mut take = |result: Stoppable<Done>| result.and_then(&mut take).transpose();
    if workers == 1 || items.len() == 1 {
        return items.iter().find_map(|item| take(work(item, NEVER))).transpose();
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
        let found = results.filter_map(take).next().transpose();
        is_over.store(true, Relaxed);
        found
    })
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
            Ok((item == 50).then_some(item))
        });
        assert_eq!((found.unwrap(), taken), (Some(50), Vec::from_iter(0..=50)));
        assert!(started.into_inner() <= 51 + 3);
    }
}
