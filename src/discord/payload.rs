//! A message's parts, for the three serenity builders that send one. They share no trait.
//!
//! Each turns mentions off itself, since an edit ignores the default that `Http` can be given.

use serenity::all::{
    CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateEmbed,
    CreateInteractionResponseFollowup, CreateInteractionResponseMessage, EditAttachments,
    EditInteractionResponse,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Payload {
    /// Text above the embed. It is usually empty.
    pub content: &'static str,
    pub embed: CreateEmbed,
    pub components: Vec<CreateActionRow>,
    pub files: Vec<CreateAttachment>,
}

impl Payload {
    pub(super) fn into_first_response(self) -> CreateInteractionResponseMessage {
        CreateInteractionResponseMessage::new()
            .allowed_mentions(CreateAllowedMentions::new())
            .content(self.content)
            .embed(self.embed)
            .components(self.components)
            .files(self.files)
    }

    pub(super) fn into_edit(self) -> EditInteractionResponse {
        EditInteractionResponse::new()
            .allowed_mentions(CreateAllowedMentions::new())
            .content(self.content)
            .embed(self.embed)
            .components(self.components)
            .attachments(self.files.into_iter().fold(EditAttachments::new(), EditAttachments::add))
    }

    pub(super) fn into_follow_up(self) -> CreateInteractionResponseFollowup {
        CreateInteractionResponseFollowup::new()
            .allowed_mentions(CreateAllowedMentions::new())
            .content(self.content)
            .embed(self.embed)
            .components(self.components)
            .files(self.files)
    }
}
