# After a name that opens a sentence, these words show that it is spoken of, not called out.
spoken_of: [s, is, isn, has, hasn, had, was, wasn, does, doesn, wants, needs, likes, knows, thinks,
            says, said, asked, told, took, gave, brought, left, went, just, never, always, and]
