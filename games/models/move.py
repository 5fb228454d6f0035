from django.db import models


class Move(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="move_rows", db_index=False)
    ply = models.PositiveSmallIntegerField(help_text="The number of moves before this one.")
    text = models.CharField(max_length=3)
    played_at = models.DateTimeField()
    time_left = models.PositiveIntegerField(
        null=True, blank=True, help_text="The mover's clock after the move, in milliseconds."
    )

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(name="one_move_per_ply", fields=["game", "ply"])]

    def __str__(self) -> str:
        return self.text
