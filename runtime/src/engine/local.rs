//! Variables that each of PHP's threads has for itself. Without ZTS there is one such thread, and they are statics.

use std::mem::ManuallyDrop;

/// A variable that [`php_local!`](crate::__php_local) declares. It is never dropped.
pub struct Local<T: 'static>(
    #[cfg(php_zts)] &'static std::thread::LocalKey<ManuallyDrop<T>>,
    #[cfg(not(php_zts))] ManuallyDrop<T>,
);

// SAFETY: the contract of `get`.
unsafe impl<T> Sync for Local<T> {}

impl<T> Local<T> {
    #[doc(hidden)]
    #[cfg(php_zts)]
    pub const fn new(key: &'static std::thread::LocalKey<ManuallyDrop<T>>) -> Self {
        Self(key)
    }

    #[doc(hidden)]
    #[cfg(not(php_zts))]
    pub const fn new(value: T) -> Self {
        Self(ManuallyDrop::new(value))
    }

    /// This thread's variable.
    ///
    /// # Safety
    /// This is one of PHP's threads, or `T` is `Sync`. The reference stays on the thread.
    #[inline(always)]
    pub(crate) unsafe fn get(&'static self) -> &'static T {
        #[cfg(php_zts)]
        // SAFETY: a thread-local without a destructor lasts as long as its thread.
        return unsafe { &*self.0.with(std::ptr::from_ref) };
        #[cfg(not(php_zts))]
        return &self.0;
    }
}

/// Declares a [`Local`] with a constant first value.
#[doc(hidden)]
#[macro_export]
#[cfg(php_zts)]
macro_rules! __php_local {
    (static $name:ident: $ty:ty = $value:expr) => {
        static $name: $crate::__private::Local<$ty> = {
            ::std::thread_local! {
                static KEY: ::core::mem::ManuallyDrop<$ty> = const { ::core::mem::ManuallyDrop::new($value) };
            }
            $crate::__private::Local::new(&KEY)
        };
    };
}

/// Declares a [`Local`] with a constant first value.
#[doc(hidden)]
#[macro_export]
#[cfg(not(php_zts))]
macro_rules! __php_local {
    (static $name:ident: $ty:ty = $value:expr) => {
        static $name: $crate::__private::Local<$ty> = $crate::__private::Local::new($value);
    };
}
