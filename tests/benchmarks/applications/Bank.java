import java.util.*;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.*;
import org.springframework.transaction.interceptor.*;

/** Spring wires a service to H2, and wraps each of its calls in a transaction. */
public class Bank {
    public interface Transfers {
        void transfer(int from, int to, long amount);
    }

    public static class SqlTransfers implements Transfers {
        private final JdbcTemplate sql;

        public SqlTransfers(JdbcTemplate sql) {
            this.sql = sql;
        }

        @Override
        public void transfer(int from, int to, long amount) {
            if (sql.queryForObject("select balance from account where id = ?", Long.class, from) < amount) {
                return;
            }
            sql.update("update account set balance = balance - ? where id = ?", amount, from);
            sql.update("update account set balance = balance + ? where id = ?", amount, to);
            sql.update("insert into journal (source, target, amount) values (?, ?, ?)", from, to, amount);
        }
    }

    public static void main(String[] args) {
        var source = new SingleConnectionDataSource("jdbc:h2:mem:bank", true);
        var context = new GenericApplicationContext();
        context.registerBeanDefinition("sql",
            BeanDefinitionBuilder.genericBeanDefinition(JdbcTemplate.class).addConstructorArgValue(source).getBeanDefinition());
        context.registerBeanDefinition("transfers",
            BeanDefinitionBuilder.genericBeanDefinition(SqlTransfers.class).addConstructorArgReference("sql").getBeanDefinition());
        context.refresh();
        var proxies = new ProxyFactory(context.getBean("transfers"));
        proxies.addAdvice(new TransactionInterceptor(new DataSourceTransactionManager(source), new MatchAlwaysTransactionAttributeSource()));
        Transfers transfers = (Transfers) proxies.getProxy();

        JdbcTemplate sql = context.getBean(JdbcTemplate.class);
        sql.execute("create table account (id int primary key, branch int, balance bigint)");
        sql.execute("create table journal (id identity primary key, source int, target int, amount bigint)");
        for (int id = 0; id < 1000; id++) {
            sql.update("insert into account values (?, ?, 1000)", id, id % 7);
        }
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            transfers.transfer(random.nextInt(1000), random.nextInt(1000), random.nextInt(400));
        }
        System.out.println(sql.queryForList(
            "select branch, sum(amount) from journal join account on source = account.id group by branch order by branch"));
    }
}
