"""What a study is made of: its conditions, participants and pseudonyms."""
