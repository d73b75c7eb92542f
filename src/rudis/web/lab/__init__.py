"""What the lab page needs: its form, and the job that makes its report."""
