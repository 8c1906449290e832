//! Declares a command's options once: its fields, its parameters, and how both are read and written.

use super::parameter::Written;
use super::{Input, Parameter, Refusal, Request, Value};

/// Declares a question, with a field for each option.
///
/// `field as NAME` also makes the parameter a constant. An option with no type has no field: it
/// depends on others, so [`Finish`] reads it into the fields under `finished`, and writes it.
macro_rules! options {
    ($(#[$meta:meta])* pub struct $Name:ident { $($options:tt)* }) => {
        $crate::notation::options! { $(#[$meta])* pub struct $Name { $($options)* } finished {} }
        impl $crate::notation::Finish for $Name {}
    };
    (
        $(#[$meta:meta])*
        pub struct $Name:ident {
            $($field:ident $(as $CONSTANT:ident)? $(: $Type:ty)? = $parameter:expr,)*
        }
        finished { $($(#[$own_meta:meta])* $own:ident: $OwnType:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq)]
        pub struct $Name {
            $($(pub $field: $Type,)?)*
            $($(#[$own_meta])* pub $own: $OwnType,)*
        }

        $($(pub const $CONSTANT: $crate::notation::Parameter = $parameter.named(stringify!($field));)?)*

        impl $crate::notation::Options for $Name {
            const PARAMETERS: &[&$crate::notation::Parameter] =
                &[$(&$parameter.named(stringify!($field))),*];

            fn fields(&mut self) -> Vec<Option<&mut dyn $crate::notation::Field>> {
                vec![$(None$(.or(Some::<&mut dyn $crate::notation::Field>(&mut self.$field as &mut $Type)))?),*]
            }
        }
    };
}

pub(crate) use options;

/// A command's own reading and writing, for options that depend on each other.
pub(crate) trait Finish {
    /// Called once the fields of the options are read. One that has a fault is left at its default.
    fn finish(&mut self, _input: &Input) -> Result<(), Refusal> {
        Ok(())
    }

    /// Adds the options that have no field to the canonical form.
    fn write_finished(&self, request: Request) -> Request {
        request
    }
}

/// Implemented by [`options!`].
pub(crate) trait Options: Finish + Clone + Default {
    /// Required ones first.
    const PARAMETERS: &[&Parameter];

    /// In the order of the parameters.
    fn fields(&mut self) -> Vec<Option<&mut dyn Field>>;

    /// Of several faults, it names the one in the earliest option.
    fn read(input: &Input) -> Result<Self, Refusal> {
        let (mut question, mut first_fault) = (Self::default(), None);
        for (field, option) in question.fields().into_iter().zip(Self::PARAMETERS) {
            match field.map(|field| field.fill(input, option)) {
                Some(Err(fault)) if option.is_line() => return Err(first_fault.unwrap_or(fault)),
                Some(Err(fault)) => first_fault = first_fault.or(Some(fault)),
                _ => {}
            }
        }
        let place = |fault: &Refusal| {
            Self::PARAMETERS.iter().take_while(|it| Some(it.name) != fault.option()).count()
        };
        let faults = [question.finish(input).err(), first_fault].into_iter().flatten();
        faults.min_by_key(place).map_or(Ok(question), Err)
    }

    /// The canonical form: with only the built-in names, it reads back as an equal question.
    fn write(&self, command: &str) -> Request {
        let (finished, mut copy) = (self.write_finished(Request::new(command)), self.clone());
        let mut fields: Vec<_> = copy.fields().into_iter().zip(Self::PARAMETERS).collect();
        fields.sort_by_key(|(_, option)| option.written == Written::Last);
        fields.into_iter().fold(Request::new(command), |request, (field, option)| {
            let text = field.map_or(finished.get(option.name).map(Into::into), |it| it.text());
            let is_understood =
                option.written == Written::UnlessDefault && text.as_deref() == option.default;
            request.with_some(option.name, text.filter(|_| !is_understood))
        })
    }
}

/// A [`Value`] of any type.
pub(crate) trait Field {
    fn fill(&mut self, input: &Input, option: &Parameter) -> Result<(), Refusal>;
    fn text(&self) -> Option<String>;
    fn take_out(&mut self) -> bool;
}

impl<T: Value> Field for T {
    fn fill(&mut self, input: &Input, option: &Parameter) -> Result<(), Refusal> {
        T::read(input, option).map(|value| *self = value)
    }

    fn text(&self) -> Option<String> {
        self.write()
    }

    fn take_out(&mut self) -> bool {
        self.unset()
    }
}
